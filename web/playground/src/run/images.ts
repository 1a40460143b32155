// What a texture holds if nobody gives it numbers: the user's image, or a test pattern.
import type { Picture } from "../../../package/index.ts";
import { fromBase64, toBase64 } from "../base64.ts";
import type { BinaryFile, ImageFile } from "../session.ts";

/** Every frame copies its textures, and a link carries them. */
const LONGEST_SIDE = 512;

/** A larger file is written anew, for a link's sake. */
const KEPT_BYTES = 256 << 10;

async function drawn(file: Blob): Promise<{ canvas: OffscreenCanvas; isScaled: boolean }> {
  const bitmap = await createImageBitmap(file).catch(() => undefined);
  if (!bitmap) throw new Error("it is no image that this browser can read");
  const scale = Math.min(1, LONGEST_SIDE / Math.max(bitmap.width, bitmap.height));
  const [width = 1, height = 1] = [bitmap.width, bitmap.height].map((side) => Math.max(1, Math.round(side * scale)));
  const canvas = new OffscreenCanvas(width, height);
  const context = canvas.getContext("2d") as OffscreenCanvasRenderingContext2D;
  context.imageSmoothingQuality = "high";
  context.drawImage(bitmap, 0, 0, width, height);
  return { canvas, isScaled: scale < 1 };
}

/** An image as a session holds it: as it is, or scaled down in proportion. */
export async function importImage(file: File): Promise<ImageFile> {
  const { canvas, isScaled } = await drawn(file);
  const isKept = !isScaled && file.size <= KEPT_BYTES;
  const stored = isKept ? file : await canvas.convertToBlob({ type: "image/webp", quality: 0.92 });
  const base64 = toBase64(new Uint8Array(await stored.arrayBuffer()));
  return { name: file.name, base64, size: [canvas.width, canvas.height] };
}

const decoded = new WeakMap<BinaryFile, Promise<Picture>>();

async function decode({ base64 }: BinaryFile): Promise<Picture> {
  const { canvas } = await drawn(new Blob([fromBase64(base64)]));
  const { width, height } = canvas;
  return { width, height, data: canvas.getContext("2d")?.getImageData(0, 0, width, height).data ?? new Uint8Array() };
}

export function pixelsOf(image: BinaryFile): Promise<Picture> {
  const pixels = decoded.get(image) ?? decode(image);
  decoded.set(image, pixels);
  return pixels;
}

/** A chequered gradient, so that a shader that samples a texture shows something. */
export function testPattern(width: number, height: number): Picture {
  const data = new Uint8ClampedArray(width * height * 4).fill(255);
  for (let pixel = 0; pixel < width * height; pixel++) {
    const [u, v] = [(pixel % width) / width, Math.floor(pixel / width) / height];
    const light = (Math.floor(u * 8) + Math.floor(v * 8)) % 2 ? 160 : 255;
    data[pixel * 4] = u * light;
    data[pixel * 4 + 1] = v * light;
    data[pixel * 4 + 2] = light - u * v * light;
  }
  return { width, height, data };
}
