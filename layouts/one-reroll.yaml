# A variant of Twenty One. To make your own:
#   sheetgen layouts classic --out mine.yaml    writes a file like this, for you to edit
#   sheetgen validate mine.yaml                 checks it
#   sheetgen generate --layout mine.yaml        prints it; roll and score take --layout too
# Whatever you leave out is as in the classic game.
# The sheets show the file's name, unless you add a line such as name: Kitchen table
format: 1

# The numbers on the printed dice: 1 to 6 rows, each with six numbers from 1 to 6.
# They are the same on every sheet. Only the colours move.
rows:
  - [6, 5, 4, 3, 2, 1]
  - [6, 5, 4, 3, 2, 1]
  - [6, 5, 4, 3, 2, 1]
  - [6, 5, 4, 3, 2, 1]
  - [6, 5, 4, 3, 2, 1]

# A row's bonus for 1, 2, 3, 4, 5 and 6 exact hits, each from 0 to 99.
bonus: [1, 3, 6, 10, 15, 21]

# How often the active player may throw again, from 0 to 5.
rerolls: 1

# For dice of other colours, remove the # from the last line and edit it.
# An unusual colour needs its code, as in {mint: "#B5F0D2"}.
# colours: [yellow, blue, white, orange, purple, black]
