// The leaflet. All its text comes as strings in `job`, which Typst sets as they are.

#import "card.typ": card, job, sans, serif

#let colour = rgb(job.colour)
#let (cream, soft, faint) = (rgb("#fbf6ea"), luma(90), luma(205))
#let mono = "DejaVu Sans Mono"
#let styles = (keyword: (fill: colour, weight: 700), quoted: (fill: soft))
#let letters-a-line = 125

#set document(title: job.title, date: none)
#set text(font: sans, size: 10.5pt, fill: rgb("#1c1d22"))
#set par(leading: 0.55em, spacing: 0.8em)
#set page(
  paper: if job.paper == "letter" { "us-letter" } else { "a4" },
  margin: (x: 18mm, top: 16mm, bottom: 20mm),
  footer: text(8.5pt, soft)[#job.title #h(1fr) #context counter(page).display()],
)
#show heading.where(level: 1): it => block(
  above: 1.5em,
  below: 0.7em,
  width: 100%,
  sticky: true,
  inset: (bottom: 4pt),
  stroke: (bottom: 1.2pt + colour),
  text(font: serif, size: 16pt, fill: colour, it.body),
)
#show heading.where(level: 2): it => block(
  above: 1.4em,
  below: 0.7em,
  sticky: true,
  text(size: 11.5pt, fill: colour, it.body),
)

#let rounded(side, width, edge) = card(side, width, radius: width / 19, stroke: edge)

#let gallery(cards) = {
  let count = cards.len()
  let across = if calc.rem(count, 13) == 0 and count > 26 { 13 } else if count in (8, 15, 16) or count > 21 { 8 } else { 7 }
  block(width: 100%, sticky: count <= 2 * across, layout(room => {
    let width = (room.width - (across - 1) * 4pt) / across
    grid(columns: across, gutter: 4pt, ..cards.map(side => rounded(side, width, 0.4pt + faint)))
  }))
}

// For a table with more columns than fit side by side.
#let as-sentences(part) = for row in part.rows {
  let cells = part.titles.zip(row).slice(1).filter(((_, cell)) => cell != "")
  let told = cells.map(((title, cell)) => [#text(soft, title) #cell]).join[; ]
  par(hanging-indent: 1em, text(0.9em)[#strong(row.first()): #told])
}

#let listed(part) = {
  let longest = part.titles.enumerate().map(((at, title)) => {
    part.rows.fold(title.len(), (most, row) => calc.max(most, row.at(at).len()))
  })
  if longest.map(length => calc.min(length, 30) + 2).sum() > letters-a-line {
    return as-sentences(part)
  }
  // A column of long text takes the room that the others leave.
  let widths = longest.map(length => if length > 30 { calc.sqrt(length) * 1fr } else { auto })
  if longest.all(length => length <= 30) { widths.last() = 1fr }
  set text(size: 0.9em)
  show table: set block(breakable: part.rows.len() > 6 or longest.any(length => length > 600))
  table(
    columns: widths,
    stroke: (_, row) => (bottom: if row == 0 { 0.6pt + soft } else { 0.3pt + faint }),
    inset: (left: 0pt, right: 1.1em, y: 0.4em),
    table.header(..part.titles.map(title => text(0.9em, soft, weight: 700, title))),
    ..part.rows.map(row => (strong(row.first()), ..row.slice(1))).flatten(),
  )
}

#let shown(parts, in-appendix: false, is-above-text: false) = for part in parts {
  let kind = part.kind
  if kind == "heading" {
    heading(level: 2, part.text)
  } else if kind == "entry" and in-appendix {
    block(above: 1.2em, below: 0.5em, sticky: true, text(0.9em, font: mono, weight: 700, part.title))
    shown(part.parts, is-above-text: true)
  } else if kind == "entry" {
    let entry = grid(columns: (30mm, 1fr), gutter: 3mm, strong(part.title), shown(part.parts))
    let is-long = json.encode(part, pretty: false).len() > 2000
    block(above: 1em, breakable: is-long, entry)
  } else if kind == "paragraph" {
    if is-above-text { block(sticky: true, par(part.text)) } else { par(part.text) }
  } else if kind == "remark" {
    par(text(0.92em, soft, part.text))
  } else if kind == "usage" {
    block(sticky: true, below: 0.5em, text(soft)[Type: #part.text])
  } else if kind == "points" {
    for point in part.points {
      let words = if point.term == "" { point.text } else [#strong(point.term + ":") #point.text]
      let marked = grid(columns: (1em, 1fr), text(colour)[•], words)
      block(above: 0.65em, inset: (left: calc.min(point.depth, 8) * 1em), marked)
    }
  } else if kind == "steps" {
    set text(font: mono, size: 0.8em)
    block(width: 100%, above: 0.6em, fill: luma(245), inset: 4pt, for (depth, line) in part.lines {
      let indent = calc.min(depth, 8) * 1.2em
      let pieces = line.map(((style, words)) => text(..styles.at(style, default: (:)), words)).join()
      block(above: 0.55em, below: 0pt, inset: (left: indent), par(hanging-indent: 2.4em, pieces))
    })
  } else if kind == "gallery" {
    gallery(part.cards)
  } else if kind == "table" {
    listed(part)
  } else {
    panic("no such part: " + kind)
  }
}

#let fan = box(width: 66mm, height: 44mm, for (at, side) in job.cover.enumerate() {
  let offset = at - (job.cover.len() - 1) / 2
  let turned = rotate(offset * 9deg, rounded(side, calc.min(28, 40 / side.ratio) * 1mm, 0.6pt + cream))
  place(center + horizon, dx: offset * 18mm, dy: calc.abs(offset) * 1.5mm, turned)
})

#block(width: 100%, fill: colour, radius: 3mm, inset: (x: 7mm, y: 5mm), grid(
  columns: (1fr, auto),
  gutter: 5mm,
  align: horizon,
  {
    set text(fill: cream)
    let size = if job.title.len() > 30 { 19pt } else { 28pt }
    block(below: 4mm, text(font: serif, weight: 700, size: size, job.title))
    shown(job.opening)
  },
  if job.cover.len() > 0 { fan },
))

#for section in job.sections {
  heading(section.title)
  shown(section.parts)
}

#page(columns: 2, {
  set text(size: 8.5pt)
  place(top, scope: "parent", float: true, clearance: 0.8em, heading(job.appendix.title))
  shown(job.appendix.parts, in-appendix: true)
})
