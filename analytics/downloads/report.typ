#let report = json(bytes(sys.inputs.report))
#set document(title: report.title)
#set page(paper: "a4", numbering: "1")
#set table(stroke: (x: none, y: 0.4pt + gray))
= #report.title
#report.subtitle

#strong(report.warning)
#for item in report.tables [
  == #item.title
  #item.note
  #table(columns: (1fr,) * item.header.len(), table.header(..item.header.map(strong)), ..item.rows.flatten())
]
