// Sets the job that press.py makes. Its lengths are millimetres.
#let job = json(bytes(sys.inputs.job))
#let (paper-width, paper-height) = job.paper.map(side => side * 1mm)
#let longest-whole-word = 24
#let bleed = job.bleed * 1mm
#let shrink = 0.94

#set page(width: paper-width, height: paper-height, margin: 0mm)
#set text(font: "Libertinus Serif", top-edge: 0.8em, bottom-edge: -0.2em)
#set par(leading: 0.12em, spacing: 0.5em)

#let drawing(svg, ..size) = image(bytes(svg), format: "svg", ..size)

// A word too long for any line may break between its letters.
#let words-of(phrase) = phrase.split(" ").map(word => {
  let letters = word.clusters()
  if letters.len() > longest-whole-word { letters } else { (word,) }
})
// A private-use character would come out as whatever the font keeps there, such as a ligature.
#let private-use = regex("\p{Co}")
#let breakable(phrase) = words-of(phrase.replace(private-use, "\u{fffd}")).map(parts => parts.join("\u{200b}")).join(" ")

#let styles = (strong, phrase => phrase, emph)
#let paragraph(line) = par(
  styles.zip(line).filter(((_, phrase)) => phrase != "").map(((style, phrase)) => style(breakable(phrase))).join(" "),
)

// Sets some words of the numbered face, as large as will fit their box.
#let fitted(number, (lines, (x, y, width, height), points, colour, side)) = context {
  let (width, height) = (width * 1mm, height * 1mm)
  let set-at(size, body) = text(size: size, fill: rgb(colour), body)
  let body = lines.map(paragraph).join()
  let widest = calc.max(1pt, ..lines.map(line => styles.zip(line).map(((style, phrase)) => {
    words-of(phrase).flatten().dedup().map(word => measure(set-at(points * 1pt, style(word))).width)
  })).flatten())
  let size-after(steps) = points * 1pt * calc.min(1, 0.99 * (width / widest)) * calc.pow(shrink, steps)
  let fullness(steps) = measure(set-at(size-after(steps), body), width: width).height / height
  // Each measurement stays in memory, so bisect. Text is sure to fit once it has shrunk in proportion.
  let (too-few, enough) = (0, calc.ceil(calc.log(calc.max(1, fullness(0)), base: 1 / shrink)))
  while enough - too-few > 1 {
    let steps = calc.quo(too-few + enough, 2)
    if fullness(steps) > 1 { too-few = steps } else { enough = steps }
  }
  let size = size-after(enough)
  let smallest = job.smallest * 1pt
  // The last step may have gone just past the smallest size, though that would fit.
  if size < smallest and enough > 0 and smallest < size-after(enough - 1) {
    if measure(set-at(smallest, body), width: width).height <= height { size = smallest }
  }
  // typesetting.py asks for these, to warn of them.
  if size < smallest and lines.flatten().any(phrase => phrase != "") [#metadata((number, size.pt())) <small>]
  let alignment = if side == "left" { left } else { center }
  place(top + left, dx: x * 1mm, dy: y * 1mm, block(width: width, height: height, align(alignment + horizon, set-at(size, body))))
}

#let faces = job.faces.enumerate().map(((number, face)) => {
  let (width, height) = face.size.map(side => side * 1mm)
  let layer(body) = block(width: width, height: height, body)
  layer({
    place(top + left, dx: -bleed, dy: -bleed, box(width: width + 2 * bleed, height: height + 2 * bleed, drawing(face.art, width: 100%, height: 100%)))
    face.words.map(fitted.with(number)).join()
    place(top + left, rotate(180deg, layer(face.upside_down.map(fitted.with(number)).join())))
  })
})

// One part of a face that is too large for a sheet. Its bleed shows a little of the next part.
#let part-of(face, (x, y, width, height)) = block(width: width * 1mm, height: height * 1mm, {
  let shown = place(top + left, dx: bleed - x * 1mm, dy: bleed - y * 1mm, face)
  place(top + left, dx: -bleed, dy: -bleed, block(width: width * 1mm + 2 * bleed, height: height * 1mm + 2 * bleed, clip: true, shown))
})

// With no sheets to lie on, each face is a page of its own.
#if job.pages.len() == 0 {
  for ((size, ground), face) in job.faces.zip(faces) {
    let (width, height) = size.map(side => side * 1mm + 2 * bleed)
    page(width: width, height: height, fill: if ground != none { rgb(ground) }, place(top + left, dx: bleed, dy: bleed, face))
  }
}

#for sheet in job.pages {
  page({
    for (face, x, y, degrees) in sheet.pieces {
      let (width, height) = if sheet.part == none { job.faces.at(face).size } else { sheet.part.slice(2) }
      let shown = if sheet.part == none { faces.at(face) } else { part-of(faces.at(face), sheet.part) }
      place(top + left, dx: (x - width / 2) * 1mm, dy: (y - height / 2) * 1mm, rotate(degrees * 1deg, shown))
    }
    if sheet.marks != none { place(top + left, drawing(sheet.marks, width: paper-width, height: paper-height)) }
    let caption = box(fill: white, outset: 0.3mm, text(size: 6pt, sheet.caption + " " + job.notice))
    let inset = sheet.caption_place.inset * 1mm
    if sheet.caption_place.is_on_top { place(top + center, dy: inset, caption) } else {
      place(left + horizon, dx: inset, rotate(-90deg, reflow: true, caption))
    }
  })
}

#if job.sections.len() > 0 {
  set page(margin: 14mm, columns: 2)
  set text(size: 10pt)
  set par(leading: 0.2em, spacing: 0.55em)
  show heading: set text(size: 12pt)
  show heading: set block(above: 1em, below: 0.45em)
  place(top + left, scope: "parent", float: true, clearance: 4mm, {
    par(text(size: 20pt, strong(job.title)))
    par(emph(breakable(job.pack)))
    par(text(size: 8pt)[An unofficial print from Gamenight, whose own art stands in wherever the pack has no picture.])
  })
  for (name, lines) in job.sections {
    heading(name)
    for line in lines {
      let symbol = line.last()
      if symbol == "" { paragraph(line) } else {
        block(breakable: false, spacing: 0.4em, grid(columns: (5.5mm, 1fr), gutter: 2mm, align: horizon, drawing(job.icons.at(symbol), width: 100%), paragraph(line)))
      }
    }
  }
}
