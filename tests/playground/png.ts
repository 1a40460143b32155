import type { Page } from "@playwright/test";

/** A PNG file whose left half is red and whose right half is blue. */
export async function twoColours(page: Page, width: number, height: number): Promise<Uint8Array> {
  const bytes = await page.evaluate(
    async ([width = 1, height = 1]) => {
      const canvas = new OffscreenCanvas(width, height);
      const context = canvas.getContext("2d") as OffscreenCanvasRenderingContext2D;
      for (const [index, colour] of ["#f00", "#00f"].entries()) {
        context.fillStyle = colour;
        context.fillRect((index * width) / 2, 0, width / 2, height);
      }
      return [...new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer())];
    },
    [width, height],
  );
  return new Uint8Array(bytes);
}
