format: 2
layout:
  format: 1
  name: classic
  rows:
    - [6, 5, 4, 3, 2, 1]
    - [6, 5, 4, 3, 2, 1]
    - [6, 5, 4, 3, 2, 1]
    - [6, 5, 4, 3, 2, 1]
    - [6, 5, 4, 3, 2, 1]
  bonus: [1, 3, 6, 10, 15, 21]
  rerolls: 2
players:
  Ana:
    - 6 5 4 3 2 1
    - x 5 2 3 x 1
  Jürgen Müller:
    slips: counted
    rows:
      - 6 5 5 3 2 1
      - 6 . . . . .
  José:
    total: 61
