"""Seeded bad input."""

ODD_TEXT = [
    *("", " ", "\0", "a\0b", "\r\n", "\ufeff", "\u202e", "\u0301", "ß", "İ", "ﬃ", "😀", "ς"),
    *("0", "-1", "1", "2", "1.5", "1e9", "nan", "²", "٣", "9" * 12, "9" * 5000, "true", "null"),
    *("'", '"', "%", "%00", "%s", "{{7*7}}", "<script>", "../..", "\\", "=1+1", "a" * 3000),
    *("leap", "Qu", "AB-CD", "a,b\nc", "....", "f" * 32, "expert", "none", "lab-", "0-1-2-99"),
]
_ODD_BYTES = [b"\xff\xfe", b"\xfe\xff", b"\xef\xbb\xbf", b"\x80", b"\xed\xa0\x80", b"PK\3\4"]
_ODD_BYTES += [*(bytes([byte]) for byte in b"\r\n\t,; #"), *map(str.encode, ODD_TEXT)]


def odd_text(rng):
    pieces = rng.choices(ODD_TEXT, k=rng.choice([1, 1, 1, 2, 4]))
    if rng.random() < 0.1:
        pieces.append("".join(chr(rng.randrange(0xD800)) for _ in range(rng.randint(1, 9))))
    return "".join(pieces)


def damaged(text, rng):
    """The bytes of a file that was saved in some encoding, and then cut and spliced."""
    encoding = rng.choice(["utf-8", "utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
    data = text.encode(encoding, errors="replace")
    for _ in range(rng.randint(1, 4)):
        start = rng.randint(0, len(data))
        end = start + rng.choice([0, 0, 1, 5, len(data)])
        filler = rng.choice([b"", rng.randbytes(2), rng.choice(_ODD_BYTES), data[start:end] * 3])
        data = data[:start] + filler + data[end:]
    return data


GRIDS = ["ULEA\nAOAP\nFROP\nHVKT\n", "3 3\nQu,A,B\nC,.,É\nD,E,F\n", 'Board\n"A";"B"\n"C";"D"']
WORD_LISTS = ["leap\nrope\ncafé\n", 'Word,Count\nplanet,3\n"orbit",4\n', "Week 3\n1. star\n2. moon"]
