"""A recording as pictures, for slides and READMEs. Each frame is drawn once, as SVG."""
