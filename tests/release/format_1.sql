-- A count of puzzles.Queens(8), stopped after 1,000 nodes. Every later version must finish it.
PRAGMA application_id = 1936876392;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE search (identity TEXT, ledger TEXT, seal TEXT);
INSERT INTO "search" VALUES('59d4f3d7db20aed31c4a4d7b767a3a6b6e3ca52f121bb72fb32ed45b30d941c3','{"bound": Infinity, "floor": -1, "entries": [{"unit": [[3, 3, 2, 2, 2, 0, 0, 0], 2, 0.0, 2057443726]}, {"unit": [[3, 4, 0, 0, 0, 0], 3, 0.008333333333333333, 225909348]}, {"unit": [[3, 4, 1], 1, 0.016666666666666666, 407486776]}, {"unit": [[4, 1, 0, 2, 0, 0], 3, 0.002777777777777778, 3243432539]}, {"unit": [[4, 1, 1], 1, 0.09166666666666667, 2990680379]}, {"unit": [[5], 0, 0.375, 3888609201]}], "least_cut": null, "goals": 47, "best": null, "nearest": Infinity, "closest": null}','43aaf5957200c73c043c22ac786f49780a29c00b41163493390d51d0439be8ca');
COMMIT;
