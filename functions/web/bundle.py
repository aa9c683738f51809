"""Joins ES modules into one script, so that a browser needs one request for them all.

A module may use `import { a, b as c } from "./relative.js"`, and `export` before `const`, `function` or `class`.
Each statement starts its line, and no module imports itself, even through others.
"""

import json
import posixpath
import re
from collections.abc import Callable, Mapping

_IMPORT = re.compile(r"""^import\s*\{([^}]*)\}\s*from\s*["']([^"']+)["'];?""", re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:const|class|function|async function) ([\w$]+))", re.MULTILINE)
_OTHER_FORM = re.compile(r"^(?:import|export)\b(?!\().*", re.MULTILINE)

# The modules come in as an argument, so that the loader's own names are out of their scope.
_LOADER = """((modules, given = {}) => {
  const outcomes = new Map(Object.entries(given).map(([name, exported]) => [name, { exported }]));
  function load(name, wanted = []) {
    if (!outcomes.has(name)) {
      if (!modules.has(name)) throw new Error(`There is no module ${name}.`);
      outcomes.set(name, { error: new Error(`${name} imports itself.`) });
      try {
        outcomes.set(name, { exported: modules.get(name)(load) });
      } catch (error) {
        outcomes.set(name, { error });
      }
    }
    const { exported, error } = outcomes.get(name);
    if (!exported) throw error;
    const missing = wanted.find((each) => !Object.hasOwn(exported, each));
    if (missing) throw new Error(`${name} does not export ${missing}.`);
    return exported;
  }
  for (const name of modules.keys()) {
    try {
      load(name);
    } catch (error) {
      console.error(`${name} failed:`, error);
    }
  }
  return load;
})"""


def bundle(modules: Mapping[str, str]) -> str:
    """The script runs each module once, in this order, after those that it imports.

    One that throws is named in the console, and stops only the modules that import it.
    """
    return f'"use strict";\n{_LOADER}({_map(modules)});\n'


def bundle_as_function(entry: str, read: Callable[[str], str | None]) -> str:
    """A function that runs the entry and all that it imports, and returns its exports.

    Its argument holds the exports of the modules that `read` has no source for, by name.
    """
    modules: dict[str, str] = {}
    wanted = [entry]
    while wanted:
        name = wanted.pop()
        if name not in modules and (source := read(name)) is not None:
            modules[name] = source
            wanted += (_target(name, path) for _, path in _IMPORT.findall(source))
    return f"($given) => {_LOADER}({_map(modules)}, $given)({json.dumps(entry)})"


def _map(modules: Mapping[str, str]) -> str:
    entries = (f"[{json.dumps(name)}, ($load) => {{\n{_body(name, source)}\n}}],\n" for name, source in modules.items())
    return f"new Map([\n{''.join(entries)}])"


def _target(importer: str, path: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(importer), path)) if path.startswith(".") else path


def _body(name: str, source: str) -> str:
    def load(statement: re.Match[str]) -> str:
        names, path = statement.groups()
        target = _target(name, path)
        pairs = [each.split() for each in names.split(",") if each.strip()]
        bindings = ", ".join(f"{pair[0]}: {pair[-1]}" for pair in pairs)
        return f"const {{ {bindings} }} = $load({json.dumps(target)}, {json.dumps([pair[0] for pair in pairs])});"

    imports = "".join(map(load, _IMPORT.finditer(source)))
    rest = _EXPORT.sub("", _IMPORT.sub("", source))
    if other := _OTHER_FORM.search(rest):
        # Left in, it would be a syntax error of the whole script.
        return f"throw new Error({json.dumps(f'Only named imports and exported declarations work here: {other[0]}')});"
    return f"{imports}{rest}\n;return {{ {', '.join(_EXPORT.findall(source))} }};"
