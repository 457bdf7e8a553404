// The Rust is in the page twice, compiled with and without SIMD instructions.
// The build without them can only race.

export const BUILDS = ["scalar", "simd"] as const;
export type Build = (typeof BUILDS)[number];

/** Compiles WebAssembly that was gzipped and then written in base64. */
export async function unpack(packed: string): Promise<WebAssembly.Module> {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  const unzipped = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(unzipped).arrayBuffer());
}
