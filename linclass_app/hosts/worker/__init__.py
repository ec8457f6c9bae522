"""The engine's host on a static site. It runs under Pyodide, in the Web Worker of static/hosts/site/worker.js."""
