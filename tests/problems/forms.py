"""The ways in which people save one table, and a way to damage a file."""

import json
from io import BytesIO
from random import Random

import numpy as np
from PIL import Image


def lines(rows, separator=" "):
    return "".join(separator.join(map(str, row)) + "\n" for row in rows)


def table_forms(rows):
    """`rows` of short strings as the bytes of a file, by the name of the form."""

    def joined(separator, end="\n"):
        return "".join(separator.join(row) + end for row in rows)

    values = [[int(cell) if cell.isdigit() else cell for cell in row] for row in rows]
    spaced, commas, width = joined(" "), joined(","), len(rows[0])
    java = ",\n".join(f"  {{{str(row)[1:-1]}}} /* a row */" for row in values)
    texts = {
        "spaces": spaced,
        "commas": commas,
        "commas and spaces": joined(", "),
        "semicolons": joined(";"),
        "tabs": joined("\t"),
        "aligned": "".join("".join(f" {cell:>5}" for cell in row) + "\n" for row in rows),
        "no-break spaces": joined("\xa0"),
        "quoted": "".join(",".join(f'"{cell}"' for cell in row) + "\n" for row in rows),
        "trailing commas": joined(",", ",\n"),
        "trailing spaces": joined(" ", "  \n"),
        "indented": "".join(f"    {' '.join(row)}\n" for row in rows),
        "crlf": joined(" ", "\r\n"),
        "cr": joined(",", "\r"),
        "no last newline": spaced.rstrip(),
        "blank lines": "\n\n" + joined(" ", "\n\n"),
        "lower case": spaced.lower(),
        "title": "My best puzzle, 2nd try\n\n" + spaced,
        "spreadsheet title": f"Puzzle 7{',' * (width - 1)}\n{',' * (width - 1)}\n{commas}",
        "separator line": "sep=;\n" + joined(";"),
        "remarks": spaced + "\nSolve this one first.\n",
        "size": f"{len(rows)} {width}\n{spaced}",
        "title and size": f"Puzzle\n{len(rows)}x{width}\n{commas}",
        "floats": "".join(
            " ".join(f"{cell:.18e}" if isinstance(cell, int) else cell for cell in row) + "\n"
            for row in values
        ),
        "slashes": joined(" ", "/")[:-1],
        "python": f"grid = {values}  # (a remark)",
        "python tuples": str(tuple(map(tuple, values))),
        "json": json.dumps(values, indent=2),
        "json object": json.dumps({"grid": values}),
        "java": f"int[][] grid = new int[][] {{\n{java}, // (the last)\n}};",
        "numpy": f"np.array({values}, dtype=object)",
        "numpy print": str(values).replace("], ", "]\n ").replace(",", ""),
    }
    forms = {name: text.encode() for name, text in texts.items()}
    for encoding in ("utf-8-sig", "utf-16", "utf-32"):
        forms[encoding] = joined("\t", "\r\n").encode(encoding)
    forms["cp1252"] = ("Énigme numéro 1\n" + spaced).encode("cp1252")
    return forms


COLOURS = {"#": (0, 0, 0), "S": (0, 200, 0), "G": (220, 0, 0)}


def png(rows, mode="RGB", scale=1, colours=COLOURS):
    """A picture of a maze. A symbol that has no colour is white."""
    pixels = np.array([[colours.get(cell, (255,) * 3) for cell in row] for row in rows], "uint8")
    pixels = pixels.repeat(scale, 0).repeat(scale, 1)
    image = Image.fromarray(pixels[..., 0] * np.uint16(257) if mode == "I;16" else pixels)
    image.convert(mode).save(file := BytesIO(), "PNG")
    return file.getvalue()


_SCRAPS = [
    *(bytes([byte]) for byte in b"\0\t\n\r \"'#,-./0129:;=SGx[]{}()|+\xff"),
    *(text.encode() for text in ("²", "٣", "ß", "İ", "█", "\x1b[2J", "\x0c", "->", "1e99", "nan")),
    b"9" * 5000,
    b"\n\n",
    b"4 4\n",
]


def damaged(samples, count):
    """Seeded copies of `samples`, each with a few pieces cut, doubled, changed or put in."""
    random = Random(0)
    for _ in range(count):
        data = random.choice(samples)
        for _ in range(random.randint(1, 4)):
            start = random.randint(0, len(data))
            end = start + random.choice((0, 1, 1, 3, 20, len(data)))
            piece = random.choice((b"", data[start:end] * 2, *random.sample(_SCRAPS, 3)))
            data = data[:start] + piece + data[end:] if random.random() < 0.9 else data[start:end]
        yield data
