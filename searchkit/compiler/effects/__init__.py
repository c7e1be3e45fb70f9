"""What a function reads, what it writes, and what its result may share with its arguments.

Compiled code works on copies of the user's data. It may run only where that cannot be told:

    foreign    the effects of Python's and NumPy's functions, by identity; the rest are unknown
    analysis   the effects of a function of the user's that is to be called in Python, for which
               `points_to` follows variables and fields, and `callees` follows calls
    summary    the effects of compiled code, which `lower/data/writes.py` notes as it is written
    memos      which dicts are caches, whose new entries are written back
    cached     `functools` caches, which are left as they were found
    snapshot   whether data has changed while the user had control
"""
