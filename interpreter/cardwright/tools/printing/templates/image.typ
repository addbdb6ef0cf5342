// One side of one card. A point becomes a pixel.

#import "card.typ": card, job
#let (width, height) = (job.width * 1pt, job.height * 1pt)
#set page(width: width, height: height, margin: 0pt)

#place(top + left, if job.bleed {
  image(job.card.file, width: width, height: height, fit: "stretch")
} else {
  card(job.card, width, height: height)
})
