# What each list gives, and lines that must be among those left out. All names are invented.
surname-like-a-heading.csv:
  names: [Anna Meier, Ben Ott, Max Schuler, Cem Öz, Eva Roth]
first-pupil-like-a-title.txt:
  names: [Anna List, Ben Ott, Cem Öz, Eva Roth]
first-pupil-with-a-digit.txt:
  names: [Ana 2, Ben, Cem, Ana, Eva]
hidden-worksheet.xlsx:
  names: [Ada Brook, Ben Ott, Cleo Park, Dev Rao]
filtered-rows.xlsx:
  names: [Ada Brook, Ben Ott, Cleo Park]
  skipped: [3, 5]
gradebook.csv:
  names: ['Brook, Ada', 'Ott, Ben', 'Park, Cleo']
  skipped: [2, 6]
grades-with-averages.csv:
  names: [Ada Brook, Ben Ott, Cleo Park]
  skipped: [2, 3, 7]
attendance-report.csv:
  names: [Ada Brook, Ben Ott, Cleo Park]
  skipped: [11, 13]
a-line-for-each-assignment.csv:
  names: [Ada Brook, Ben Ott, Ben Ott (2)]
  skipped: [3]
run-together-headings.csv:
  names: [Anna Meier, Ben Ott, Cem Öz]
french-headings.csv:
  names: [Ada Brook, Ben Ott, Cleo Park]
display-name.csv:
  names: [Ada Brook, Ben Ott]
footers.csv:
  names: [Anna Meier, Ben Ott, Cem Öz]
  skipped: [6, 7, 8]
teacher-line.txt:
  names: [Ada Brook, Ben Ott, Cleo Park, Dev Rao]
  skipped: [1, 2]
bullets.txt:
  names: [Ada Brook, Ben Ott, Cleo Park, Dev Rao]
names-like-a-sum.csv:
  names: [Máximo García, Lucía Pardo, Inés Roca, Máxima Zorita]
name-ending-like-a-title.txt:
  names: [Calliste Abel, Ben Ott, Mia Roth, Eva Stein]
twins-with-one-address.csv:
  names: [Jan Ott, Lea Ott, Mia Roth]
two-spellings.txt:
  names: [Jan Weiß, Jan Weiss, Mia Roth]
french-pupil-column.csv:
  names: [MARTEL Zoé, DU BOIS Léo, AUBRY Nina]
copied-from-a-mail-program.txt:
  names: [Ada Brook, Tom Hale, Cleo Park]
macintosh.csv:
  names: [Chloè Müller, Jörg Weiß, Mia Roth]
