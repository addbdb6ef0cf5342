// Sheets of cards. Every length is in points, and has been worked out already.

#import "card.typ": card, job, sans
#set document(title: job.title, date: none)
#set page(width: job.width * 1pt, height: job.height * 1pt, margin: 0pt)
#set text(font: sans, size: 7pt, fill: luma(90))

#let at(x, y, body) = place(top + left, dx: x * 1pt, dy: y * 1pt, body)
#let draw(lines, stroke) = for (x, y, to-x, to-y) in lines {
  at(x, y, line(end: ((to-x - x) * 1pt, (to-y - y) * 1pt), stroke: stroke))
}

#for sheet in job.sheets {
  page({
    for cell in sheet.cells {
      let kept = cell.kept.map(length => length * 1pt)
      let drawn = card(cell.card, cell.width * 1pt, height: cell.height * 1pt, kept: kept)
      at(cell.x - cell.kept.at(0), cell.y - cell.kept.at(1), drawn)
    }
    draw(sheet.cuts, 0.2pt + luma(170))
    draw(sheet.marks, 0.4pt + black)
    let caption = box(width: sheet.caption.length * 1pt, height: 9pt, clip: true, sheet.caption.text)
    at(sheet.caption.x, sheet.caption.y, rotate(-90deg, origin: top + left, caption))
  })
}
