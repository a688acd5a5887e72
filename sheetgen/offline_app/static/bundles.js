// Python packages arrive as bundles, which tools/app_builder/bundles.py writes: gzip around a line of JSON
// with each file's path and size, and then the files. Unpacking them here is far quicker than in Python.

export async function readBundle(response) {
  const unzipped = new Response(response.body.pipeThrough(new DecompressionStream("gzip")));
  const bytes = new Uint8Array(await unzipped.arrayBuffer());
  let at = bytes.indexOf(10) + 1;
  const listed = JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)));
  return listed.map(([path, size]) => [path, bytes.subarray(at, (at += size))]);
}

export function unpack(FS, folder, files) {
  const folders = new Set(files.map(([path]) => path.slice(0, path.lastIndexOf("/") + 1)));
  for (const inner of folders) FS.mkdirTree(`${folder}/${inner}`);
  for (const [path, bytes] of files) FS.writeFile(`${folder}/${path}`, bytes, { canOwn: true });
}
