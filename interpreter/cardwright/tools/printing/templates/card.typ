// What all the templates share. A drawing always has its bleed, and `card` crops it.

#let job = json(bytes(sys.inputs.job))
#let sans = ("Source Sans Pro", "DejaVu Sans")
#let serif = ("Source Serif Pro", "DejaVu Sans")

// `kept` is how much of the bleed stays at the left, top, right and bottom.
#let card(side, width, height: auto, kept: (0pt, 0pt, 0pt, 0pt), ..style) = {
  let height = if height == auto { width * side.ratio } else { height }
  let across = width * side.bleed
  let down = height * side.bleed / side.ratio
  let (at-left, at-top, at-right, at-foot) = kept
  box(
    width: width + at-left + at-right,
    height: height + at-top + at-foot,
    clip: true,
    ..style,
    place(
      top + left,
      dx: at-left - across,
      dy: at-top - down,
      box(
        width: width + 2 * across,
        height: height + 2 * down,
        image(side.file, width: 100%, height: 100%, fit: "stretch"),
      ),
    ),
  )
}
