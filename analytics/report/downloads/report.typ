#let report = json(bytes(sys.inputs.report))
#let accent = rgb("#0b6b6f")
#let muted = rgb("#55666f")

#set document(title: report.title)
#set text(font: ("Libertinus Serif", "NanumGothic", "DejaVu Sans"), size: 10.5pt, fill: rgb("#17262e"))
#set page(paper: "a4", margin: (x: 20mm, y: 22mm), footer: context text(8.5pt, muted)[
  AURA is a research tool, not a medical device. #if report.has_simulated_raters [Includes simulated raters.]
  #h(1fr) #counter(page).display("1 of 1", both: true)
])
#show heading.where(level: 1): it => block(above: 2em, below: 1em, sticky: true, text(15pt, accent, it.body))
#show heading.where(level: 2): set text(11pt)

#let figures(item) = {
  set text(9.5pt, number-width: "tabular")
  let count = item.header.len()
  table(
    columns: range(count).map(column => if column == item.text_columns - 1 { 1fr } else { auto }),
    align: (column, _) => if column < item.text_columns { left } else { right },
    inset: (x: 5pt, y: 3.5pt),
    stroke: none,
    table.hline(stroke: 0.7pt),
    table.header(..item.header.map(strong), table.hline(stroke: 0.4pt)),
    ..item.rows.flatten(),
    table.hline(stroke: 0.7pt),
  )
}

#text(21pt, weight: "bold", report.title)

#text(muted, report.subtitle)

#if report.warning != "" { block(fill: rgb("#fff2d4"), inset: 8pt, radius: 3pt, width: 100%, report.warning) }

#for section in report.sections {
  heading(section.title)
  for item in section.blocks {
    block(breakable: item.at("rows", default: ()).len() > 16 or item.at("text_columns", default: 1) > 2, above: 1.5em, width: 100%, {
      heading(level: 2, item.title)
      if "svg" in item { align(center, image(bytes(item.svg), width: 68%)) } else { figures(item) }
      if item.note != "" { block(above: 0.6em, text(9pt, muted, item.note)) }
    })
  }
  for paragraph in section.text { par(justify: true, paragraph) }
}
