"""One sinusoidal map, in one block or many."""
import pieces
from shapes import add_text, hills, image

DUSK = "2026-03-20T14:20"
STEP = 2000
Z = STEP / 4 * hills(96, 64)


def _cut(output, width, height):
    blocks = [image(Z[j:j + height, i:i + width], (STEP, STEP), (4e6 + STEP * i, 5e6 + STEP * j))
              for j in range(0, Z.shape[0], height) for i in range(0, Z.shape[1], width)]
    rank, count = pieces.ranks()
    output.SetNumberOfBlocks(len(blocks))
    for number, block in enumerate(blocks):
        if number * count // len(blocks) == rank:
            output.SetBlock(number, add_text(block, "MAP_PROJECTION", "+proj=sinu +ellps=WGS84"))


def whole(output):
    _cut(output, 96, 64)


def halves(output):
    _cut(output, 50, 64)


def tiles(output):
    _cut(output, 12, 10)
