"""Making a print-and-play PDF of a pack. `pdf.print_pack` is where it starts."""
