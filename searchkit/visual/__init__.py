"""Searches and solutions as pictures: cells, traces, SVG and the saved page."""
