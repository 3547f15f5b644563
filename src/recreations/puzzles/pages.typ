// A sheet's pages. Everything comes in as JSON, so no text is ever read as markup.
#let sheet = json(bytes(sys.inputs.sheet))
#let faint = luma(90)
#let direction = if sheet.rtl { rtl } else { ltr }

#set document(title: if sheet.title == "" { "Puzzles" } else { sheet.title })
#set text(size: 10.5pt)
#set page(
  paper: sheet.paper,
  margin: (x: 16mm, top: 14mm, bottom: 18mm),
  footer: context align(center, text(9pt, faint, counter(page).display("1 / 1", both: true))),
)

// A picture under its label, as large as fits, up to a size at which its squares suit a pencil.
#let tile(picture) = grid(
  columns: 1fr,
  rows: (auto, 1fr),
  row-gutter: 2mm,
  [#strong(picture.label) #h(1mm) #text(faint, picture.note)],
  layout(room => {
    let scale = calc.min(room.width / picture.width, room.height / picture.height, 1.1pt)
    image(bytes(picture.svg), format: "svg", width: scale * picture.width)
  }),
)

#for each in sheet.pages {
  page(grid(
    columns: 1fr,
    rows: (auto, 1fr),
    row-gutter: 6mm,
    {
      if each.heading != "" {
        // A word that is wider than the page may break anywhere.
        show regex("\\S{28,}"): word => word.text.clusters().join(sym.zws)
        block(below: 4mm, width: 100%, text(17pt, weight: "bold", dir: direction, each.heading))
      }
      for (label, task) in each.instructions { block(spacing: 2.5mm)[#strong(label) #h(1mm) #task] }
    },
    grid(
      columns: (1fr,) * each.cols,
      rows: (1fr,) * each.rows,
      gutter: 6mm,
      ..each.pictures.map(tile),
    ),
  ))
}
