// A zip of one file, uncompressed, so that a bot that is only a Python file can be handed in as it is.

function crc32(bytes) {
  let crc = -1;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return ~crc >>> 0;
}

/** Little-endian numbers, each given as [bytes, value]. */
const fields = (...numbers) =>
  Uint8Array.from(
    numbers.flatMap(([size, value]) => Array.from({ length: size }, (_, at) => (value >>> (8 * at)) & 255)),
  );

export async function zipOf(name, file) {
  const [bytes, title] = [new Uint8Array(await file.arrayBuffer()), new TextEncoder().encode(name)];
  const FIRST_OF_1980 = 0x00210000;
  // The version needed, no flags or compression, the time, the checksum, both sizes, and the name's length.
  const entry = [
    [2, 20],
    [4, 0],
    [4, FIRST_OF_1980],
    [4, crc32(bytes)],
    [4, bytes.length],
    [4, bytes.length],
    [4, title.length],
  ];
  const body = new Blob([fields([4, 0x04034b50], ...entry), title, bytes]);
  const index = new Blob([fields([4, 0x02014b50], [2, 20], ...entry, [4, 0], [2, 0], [4, 0], [4, 0]), title]);
  const end = fields([4, 0x06054b50], [4, 0], [2, 1], [2, 1], [4, index.size], [4, body.size], [2, 0]);
  return new Blob([body, index, end]);
}
