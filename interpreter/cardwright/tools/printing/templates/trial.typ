// Fails if the picture cannot be drawn.

#import "card.typ": job
#set page(width: 8pt, height: 8pt, margin: 0pt)
#place(image(job, width: 8pt, height: 8pt))
