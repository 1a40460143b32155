/** Runs in the page. Gives each visible text whose contrast with what lies behind it is below 4.5:1. */
export function faintTexts(): { checked: number; faint: string[] } {
  const context = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const luminances = new Map<string, number>();
  // The canvas blends the layers, and reads any notation of a colour.
  const luminance = (layers: string[]): number => {
    const known = luminances.get(layers.join());
    if (known !== undefined || !context) return known ?? 0;
    for (const layer of layers) {
      context.fillStyle = layer;
      context.fillRect(0, 0, 1, 1);
    }
    const linear = (byte: number) => (byte <= 10 ? byte / 255 / 12.92 : ((byte / 255 + 0.055) / 1.055) ** 2.4);
    const [red = 0, green = 0, blue = 0] = Array.from(context.getImageData(0, 0, 1, 1).data, linear);
    luminances.set(layers.join(), 0.2126 * red + 0.7152 * green + 0.0722 * blue);
    return luminance(layers);
  };

  const faint = new Set<string>();
  let checked = 0;
  for (const element of document.body.querySelectorAll("*")) {
    if (!element.checkVisibility({ visibilityProperty: true }) || element.closest(":disabled")) continue;
    const hasText = [...element.childNodes].some((node) => node instanceof Text && node.data.trim());
    const colours = [
      (hasText || element.matches("input, select, textarea")) && getComputedStyle(element).color,
      element.matches(".line") && getComputedStyle(element, "::before").color,
      element.matches("[placeholder]") && getComputedStyle(element, "::placeholder").color,
    ].filter((colour) => colour !== false);
    if (colours.length === 0) continue;
    const behind: string[] = [];
    let opacity = 1;
    for (let layer: Element | null = element; layer; layer = layer.parentElement) {
      behind.unshift(getComputedStyle(layer).backgroundColor);
      opacity *= Number(getComputedStyle(layer).opacity);
    }
    for (const colour of colours) {
      const ink = `color-mix(in srgb, ${colour} ${100 * opacity}%, transparent)`;
      const [dark = 0, light = 0] = [luminance(behind), luminance([...behind, ink])].sort((a, b) => a - b);
      const ratio = (light + 0.05) / (dark + 0.05);
      checked++;
      if (ratio < 4.5) faint.add(`${element.localName}.${element.className}: ${colour}, ${ratio.toFixed(2)}`);
    }
  }
  return { checked, faint: [...faint] };
}
