"""Names that look the same are the same name."""

import unicodedata

# A letter's capital and small forms may resemble different letters (Н and H, н and n), and
# case never tells names apart, so each group is closed over both.
GROUPS = (
    "aаα", "bвβ", "cсϲ", "eеёε", "hнη", "iіїıl1ι|", "jј", "kкκ", "mмμ", "oо0ο", "pрρ", "sѕ",
    "tтτ", "xхχ", "yуυ", "3з", "6б",
)  # fmt: skip
SKELETON = str.maketrans({letter: group[0] for group in GROUPS for letter in group})


def fold(name: str) -> str:
    """A key that ignores letter case, look-alike letters, spaces and punctuation."""
    plain = unicodedata.normalize("NFKC", name).casefold().translate(SKELETON)
    return "".join(letter for letter in plain if letter.isalnum())
