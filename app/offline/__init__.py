"""Playing with no network: what a browser runs, and taking its games back.

`engine` answers the table's requests with the server's own code, in Pyodide. To change Pyodide's
version, edit `runtime` and docs/hosting.md. The browser's side is in static/js/offline:

- workers/python.js runs the engine. Only its script is served with a policy that allows
  WebAssembly. Python starts once for each release; later starts load a snapshot of its memory.
- store.js keeps a copy of each game: seed, log and last position.
- transport.js sends a move to the server while that has the whole copy, and otherwise, or after
  3 seconds, to the engine. The move is answered once the copy has it.
- kit.js fetches what /offline/kit.json lists and is missing: static files, the engine, Pyodide, the
  pages as a stranger gets them, and one shell for all tables. A new release is served only once all
  of it has arrived, and Pyodide is fetched again only if its version changes.
- workers/service-worker.js serves the kit when a page fails, takes over 2.5 seconds, or has a
  status from 502 up.
- sync.js uploads games to `uploads`, and brings copies up to date.
"""
