// An exam, or its key, from the data that pages.py makes. There are no words here.

#let data = json(bytes(sys.inputs.data))
#set document(title: data.title, date: none)
#set text(font: ("Libertinus Serif", "DejaVu Sans"), size: 11pt, lang: data.language)
#set text(size: 10pt) if data.key
#set page(paper: data.paper, margin: (x: 18mm, top: 21mm, bottom: 15mm))
#set math.mat(delim: "[", column-gap: 0.7em)
#let rule = 0.5pt + luma(90)

// The package's own sentences, with $maths$ and `code`. A teacher's title never comes here.
#let maths(source) = eval(source.replace("·", " dot "), mode: "math")
#let rich(words) = for (n, piece) in words.split("$").enumerate() {
  if calc.odd(n) { box(maths(piece)) } else {
    for (m, bit) in piece.split("`").enumerate() { if calc.odd(m) { box(raw(bit)) } else { bit } }
  }
}

#let matrix(it) = {
  let rows = it.rows.map(row => row.map(entry => [#entry]))
  let body = math.mat(..rows, augment: if it.bar > 0 { it.bar })
  let operations = text(size: 0.85em, stack(spacing: 0.5em, ..it.after.map(maths)))
  let before = if it.name != "" { $#maths(it.name) =$ } else { stack(spacing: 0.3em, operations, $-->$) }
  box(inset: (y: 0.3em), grid(columns: 2, gutter: 0.4em, align: center + horizon, before, $display(body)$))
}

#let empty-grid(it) = {
  let side = calc.min(6.4mm, 39mm / it.columns) * if it.count == 6 and it.columns > 5 { 1.15 } else { 1 }
  let bar = if it.bar > 0 { (grid.vline(x: it.bar, stroke: 1.4pt),) }
  grid(columns: (side,) * it.columns, rows: (side,) * it.rows, stroke: rule, ..bar, [])
}

#let shown(it) = if it.kind == "picture" {
  image(bytes(it.svg), format: "svg", width: (it.width + 20) * if data.key { 0.52pt } else { 0.66pt })
} else if it.kind == "matrices" {
  it.each.map(matrix).join(h(1em, weak: true))
} else if it.kind == "grids" {
  let grids = (empty-grid(it),) * it.count
  v(6mm)
  grid(columns: (1fr,) * calc.quo(it.count, 2), row-gutter: 10mm, ..grids)
} else if it.kind == "table" {
  let width(n) = if n in it.wide { 1fr } else { auto }
  let head(n, words) = stack(box(width: 10mm), text(style: "italic", rich(words)))
  table(
    columns: range(it.head.len()).map(width),
    stroke: rule,
    inset: (x: 1.6mm, y: if data.key { 1.3mm } else { 2.4mm }),
    align: (n, _) => horizon + if n in it.wide { left } else { center },
    ..it.head.enumerate().map(pair => head(..pair)),
    ..it.rows.flatten().map(cell => if cell == "" { box(height: 0.66em) } else { rich(cell) }),
  )
} else if it.kind == "lines" {
  for _ in range(it.count) { block(above: 8.5mm, below: 0mm, line(length: 100%, stroke: rule)) }
} else {
  strong(rich(it.text))
}

#let question(number, it) = block(breakable: data.key, width: 100%, above: 7mm, {
  block(breakable: false, sticky: true, {
    [#text(size: 1.15em, weight: "bold")[#number. #it.title] #h(1fr) #it.worth]
    v(-0.6em)
    line(length: 100%, stroke: rule)
    grid(columns: (1fr, auto), gutter: 5mm, rich(it.text), shown(it.given))
  })
  for (n, part) in it.parts.enumerate() {
    block(breakable: false, above: 4.5mm, {
      let task = [#numbering("(1)", n + 1) #rich(part.task)]
      grid(columns: (1fr, auto), gutter: 4mm, task, [[#part.marks]])
      block(above: if part.answer.kind == "lines" { 8.5mm } else { 2.5mm }, width: 100%, shown(part.answer))
      if data.key { block(above: 2.5mm, text(size: 0.9em, style: "italic", rich(part.scheme))) }
    })
  }
})

#for (number, variant) in data.variants.enumerate() {
  let start = label(str(number))
  // Printed on both sides, no leaf holds two students' papers.
  pagebreak(weak: true, to: if not data.key { "odd" })
  set page(header: text(size: 9pt)[#variant.name #h(1fr) #context { here().page() - locate(start).page() + 1 }])
  [#metadata(none)#start]
  block(text(size: 1.5em, weight: "bold", data.title))
  block[#strong(variant.name) #h(1fr) #variant.about]
  if variant.fields != () {
    let field(name) = [#name #box(width: 1fr, line(length: 100%, stroke: rule))]
    block(above: 8mm, grid(columns: (2fr, 1fr), gutter: 5mm, ..variant.fields.map(field)))
  }
  for (n, it) in variant.questions.enumerate() {
    question(n + 1, it)
    if not data.key { v(1fr) } // what is left of a page is room to work
  }
}
