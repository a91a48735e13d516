// Byte-compiles the Python files of zips with the browser's own Python, whose version differs.
// Usage: node compile.mjs PYODIDE_FOLDER SOURCE.zip TARGET.zip [SOURCE.zip TARGET.zip]...

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [folder, ...files] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(folder, "pyodide.mjs")));
const python = await loadPyodide();
const compile = python.runPython(`
import importlib.util, marshal, zipfile

def compile_zip():
    header = importlib.util.MAGIC_NUMBER + bytes(12)
    with zipfile.ZipFile("/source") as source, zipfile.ZipFile("/target", "w") as target:
        for name in source.namelist():
            content = source.read(name)
            if name.endswith(".py"):
                # Docstrings are dropped, but Pyodide reads its own.
                level = 0 if "pyodide/" in name else 2
                code = compile(content, name, "exec", dont_inherit=True, optimize=level)
                name, content = name + "c", header + marshal.dumps(code)
            target.writestr(name, content)

compile_zip
`);
for (let at = 0; at < files.length; at += 2) {
  python.FS.writeFile("/source", readFileSync(files[at]));
  compile();
  writeFileSync(files[at + 1], python.FS.readFile("/target"));
}
