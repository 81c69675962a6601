"""The colours of the printed pieces."""

NIGHT, PAPER, CANVAS, BLOOD, GOLD = "#17132b", "#f6ead0", "#e2d0a6", "#8c1424", "#ffcf4a"
RED_ZONE = "#ffc9bd"
SUITS = {
    "food": "#f5b263",
    "medicine": "#9fe0b4",
    "gear": "#c4bdb3",
    "exploration": "#9ccdf2",
    "combination": "#d9b3ff",
}
