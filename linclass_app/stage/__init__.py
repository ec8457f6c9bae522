"""The stage: the live part of a page. A page describes it as a tree of blocks, and the browser draws that."""
