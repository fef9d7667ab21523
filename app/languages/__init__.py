"""The languages that the site speaks: English, and one for each `.po` file in locales/.

| Module | Job |
|---|---|
| `language` | A catalogue, loaded, with its locale |
| `matching` | Which language a tag or an `Accept-Language` header asks for |
| `checks` | What can be wrong with a translation |
| `exports` | The parts of a catalogue that a browser gets |
"""
