import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { example, nativeCommand, scratchFolder, succeed, text } from "../support.ts";
import { type App, expect, linkTo, test } from "./fixtures.ts";
import { twoColours } from "./png.ts";

/** An HLSL session on its picture, at the smallest size. */
const drawing = (source: string, more: object = {}) => ({
  name: "a.hlsl",
  source,
  options: { language: "hlsl" },
  view: "run",
  scene: { size: "240 × 240" },
  ...more,
});

/** Clicks the middle of a pixel of a picture that is 240 wide. */
async function clickPixel(app: App, x: number, y: number): Promise<void> {
  const scale = ((await app.get("#picture").boundingBox())?.width ?? 0) / 240;
  await app.get("#picture").click({ position: { x: (x + 0.5) * scale, y: (y + 0.5) * scale } });
  await expect(app.get("#probe h3")).toHaveText(`Pixel ${x}, ${y}`);
}

const probed = async (app: App, name: string): Promise<number[]> =>
  (await app.get(`#probe dt:text-is("${name}") + dd`).innerText()).split(/\s+/).map(Number);

test.describe(() => {
  test.use({ reducedMotion: "no-preference" });

  test("a first visit opens on an HLSL pixel shader beside its picture, which moves until it is paused", async ({
    app,
    page,
  }) => {
    await app.goto();
    await expect(page.getByLabel("Entry")).toHaveText("main · pixel");
    await expect(app.get(".cm-content")).toBeInViewport();
    await expect(app.get("#run output")).toContainText("Playing at");
    const frame = () => app.get("#picture").evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
    const first = await frame();
    await expect.poll(frame).not.toBe(first);

    await page.getByLabel("Seconds").fill("1.5");
    await expect(app.get("#run output")).toContainText("Drew 480 × 360");
    const at = [(2 * 100.5 - 480) / 360, (2 * 50.5 - 360) / 360] as const;
    const ripple = (x: number, y: number) => Math.sin(9 * Math.hypot(at[0] - x, at[1] - y) - 3);
    const step = (ripple(-0.5, 0.2) + ripple(0.6, -0.3) + 1.5) / 3.5;
    const red = 0.07 + (0.45 - 0.07) * step * step * (3 - 2 * step);
    expect((await app.pixel(100, 50))[0]).toBe(Math.round(255 * red));
  });
});

const FIELDS = `struct Light { float3 tint; bool isOn; };
cbuffer Frame { float iTime; float2 u_resolution; float2 mouse; float gain; Light lights[2]; uint2 spare; };
float4 main(float4 at : SV_Position) : SV_Target {
  if (at.y < 1) return float4(lights[1].isOn ? lights[1].tint * gain : 0, 1);
  if (at.y < 2) return float4(iTime / 255, u_resolution.x / 255, spare.y / 255.0, 1);
  return float4(mouse / 255, 0, 1);
}`;

test("members are fields by name, follow the page, and travel in a link and a pipeline file", async ({ app, page }) => {
  await app.start(drawing(FIELDS));
  const field = (label: string) => page.getByLabel(label, { exact: true });
  for (const [member, mode] of Object.entries({
    iTime: "time",
    u_resolution: "size",
    mouse: "pointer",
    gain: "value",
  })) {
    await expect(field(`${member} follows`)).toHaveValue(mode);
  }
  await field("lights[1].isOn").check();
  await field("lights[1].tint colour").fill("#ff8040");
  await field("gain slider").fill("0.75");
  await expect(field("gain")).toHaveValue("0.75");
  await field("Seconds").fill("7");
  await field("spare follows").selectOption("Size");
  await app.get("#picture").press("Enter");
  await page.keyboard.press("Shift+ArrowRight");
  const expected = [
    [191, 96, 48],
    [7, 240, 240],
    [130, 120, 0],
  ];
  const rows = async () => [await app.pixel(0, 0), await app.pixel(0, 1), await app.pixel(0, 2)];
  expect(await rows()).toEqual(expected);

  const folder = scratchFolder();
  writeFileSync(join(folder, "a.hlsl"), FIELDS);
  const { bytes } = await app.download("pipeline.json");
  const first = JSON.stringify({ ...JSON.parse(text(bytes)), pixel: [0, 1] });
  const command = [nativeCommand, "run", "a.hlsl", "-T", "ps_6_0", "--pipeline", "-", "--json"] as const;
  const { outputs } = JSON.parse(text(succeed([...command], { input: first, cwd: folder })));
  expect(outputs[1].values.map((value: number) => Math.round(255 * value))).toEqual([7, 240, 240, 255]);

  const link = await app.share();
  await field("gain").fill("loud");
  await expect(app.get(".run-problems")).toContainText("gain of Frame: ");
  await app.follow(link);
  expect(await rows()).toEqual(expected);
  // A value outlasts an edit that takes its member away for a while.
  await app.get(".cm-content").press("Control+Home");
  await page.keyboard.insertText("#define gain other\n");
  await expect(field("other")).toHaveValue("0");
  await page.keyboard.press("Control+z");
  await expect(field("gain")).toHaveValue("0.75");

  // Version 1 gave a cbuffer's numbers as one list.
  const pipeline = JSON.stringify({ resources: [{ register: "b0", format: "f32", values: [9, 33, 0, 0] }] });
  await app.follow(linkTo(drawing(FIELDS, { pipeline })).replace("v2", "v1"));
  expect(await app.pixel(0, 1)).toEqual([9, 33, 0]);
  page.once("dialog", (dialog) => dialog.accept());
  await page.getByRole("button", { name: "a field for each member" }).click();
  expect(await app.pixel(0, 1)).toEqual([0, 240, 0]);
});

const PAIR = `float4x4 ViewProjection;
struct Surface { float4 clip : SV_Position; float3 normal : NORMAL; float2 uv : TEXCOORD; };
Surface project(float3 position : POSITION, float3 normal : NORMAL, float2 uv : TEXCOORD) {
  Surface surface = { mul(ViewProjection, float4(position, 1)), normal, uv };
  return surface;
}
float4 shade(Surface surface, bool isFront : SV_IsFrontFace) : SV_Target {
  return float4(abs(surface.normal) * isFront, 1);
}`;

test("a pair draws each mesh through a camera, and a click shows a pixel's inputs and outputs", async ({
  app,
  page,
}) => {
  await app.start(drawing(PAIR, { pose: { turn: 0, tilt: 0 } }));
  await expect(page.getByLabel("Mesh")).toHaveValue("Cube");
  expect(await app.pixel(120, 120)).toEqual([0, 0, 255]);
  await clickPixel(app, 150, 100);
  // The front face is 2.8 from the eye and 1.4 wide, and the field of view is 45°.
  const across = (30.5 / 120) * Math.tan(Math.PI / 8) * 2.8;
  expect((await probed(app, "TEXCOORD0"))[0]).toBeCloseTo(0.5 + across / 1.4, 3);
  expect((await probed(app, "SV_Position0")).slice(0, 2)).toEqual([150.5, 100.5]);
  expect(await probed(app, "SV_Target0")).toEqual([0, 0, 1, 1]);
  await clickPixel(app, 5, 5);
  await expect(app.get("#probe")).toContainText("No triangle covers it.");

  const { x = 0, y = 0 } = (await app.get("#picture").boundingBox()) ?? {};
  await page.mouse.move(x + 300, y + 100);
  await page.mouse.down();
  await page.mouse.move(x + 120, y + 100);
  await page.mouse.up();
  await expect(page.getByLabel("Turn")).toHaveValue("90");
  expect(await app.pixel(120, 120)).toEqual([255, 0, 0]);
  await page.getByLabel("Turn").fill("0");
  await page.getByLabel("Mesh").selectOption("Sphere");
  const [red = 0, , blue = 0] = await app.pixel(180, 120);
  expect([red > 100, blue > 100]).toEqual([true, true]);
  await page.getByLabel("Mesh").selectOption("Quad");
  await page.getByLabel("NORMAL0").selectOption("tangent");
  expect(await app.pixel(190, 50)).toEqual([255, 0, 0]);

  // With the vector on the left, the camera's matrix starts transposed.
  const turned = PAIR.replace("ViewProjection, float4(position, 1)", "float4(position, 1), ViewProjection");
  await app.follow(linkTo(drawing(turned, { pose: { turn: 0, tilt: 89 } })));
  expect(await app.pixel(120, 120)).toEqual([0, 255, 0]);
  await page.getByLabel("Vertex shader").selectOption("None");
  await expect(page.getByLabel("Mesh")).toHaveCount(0);
  await app.example("Vertex signatures");
  await app.tab("Picture");
  await expect(app.get("#run")).toContainText("drawn with a pixel shader");
});

const TEXTURED = `Texture2D Photo; SamplerState Smooth;
float4 main(float2 uv : TEXCOORD) : SV_Target { return Photo.Sample(Smooth, uv); }`;

test("a texture is a test pattern or the user's image, keeps its proportions, and travels", async ({ app, page }) => {
  await app.start(drawing(TEXTURED));
  // The pattern gets redder to the right and greener downwards.
  const [right, below] = [await app.pixel(225, 45), await app.pixel(45, 225)];
  expect([right[0], below[1]].map((value = 0) => value > 200)).toEqual([true, true]);
  const proportions = async () => {
    const { width = 0, height = 1 } = (await app.get(".thumbnail").boundingBox()) ?? {};
    return Math.round((100 * width) / height) / 100;
  };
  await app.pick("Choose an image…", { name: "flag.png", contents: await twoColours(page, 64, 16) });
  await expect.poll(proportions).toBe(4);
  expect([await app.pixel(20, 20), await app.pixel(220, 20)]).toEqual([
    [255, 0, 0],
    [0, 0, 255],
  ]);
  const { resources } = JSON.parse(text((await app.download("pipeline.json")).bytes));
  expect(resources[0]).toMatchObject({ width: 64, height: 16, hex: expect.stringMatching(/^(ff0000ff){32}0000ffff/) });

  await app.drop("tall.png", await twoColours(page, 400, 1600));
  await expect.poll(proportions).toBe(0.25);
  await expect(app.get(".thumbnail")).toHaveAttribute("height", "512");
  const link = await app.share();
  await page.getByRole("button", { name: "Remove", exact: true }).click();
  await expect.poll(proportions).toBe(1);
  await page.evaluate(() => localStorage.clear());
  await app.follow(link);
  await expect(app.get(".image-name")).toHaveText("tall.png");
  expect((await app.pixel(220, 20))[2]).toBeGreaterThan(245);
  await app.pick("Choose an image…", { name: "broken.png", contents: "no picture" });
  await expect(app.get("#notices")).toContainText("broken.png cannot be opened: it is no image");

  // Until one sets a size, a flat picture has that of its image.
  const wide = await twoColours(page, 64, 16);
  const compute = drawing(example("swirl.hlsl"), { pipeline: '{"groups":[1,1,1]}' });
  for (const session of [drawing(TEXTURED, { scene: {} }), compute]) {
    await app.follow(linkTo(session));
    await app.pick("Choose an image…", { name: "flag.png", contents: wide });
    await expect(app.get("#run output")).toContainText("Drew 64 × 16");
  }
});

test("a compute shader's texture is the picture, in its own proportions", async ({ app, page }) => {
  await app.start();
  await app.example("Draw an image");
  // c = -0.25 is inside the set. c = -2.125 - 1.375i escapes at the second step, where |z|^2 = 20.2.
  expect(await app.pixel(175, 128)).toEqual([0, 0, 0]);
  const smooth = 2 - Math.log2(Math.log2(0.5 ** 2 + 4.46875 ** 2));
  const colour = [2.75, 3.25, 4].map((phase) => 0.5 + 0.5 * Math.cos(smooth / 4 + phase));
  expect(await app.pixel(0, 0)).toEqual(colour.map((value) => Math.round(255 * value)));
  await page.getByLabel("Height").fill("64");
  await expect(page.getByLabel("Groups y")).toHaveValue("8");
  const { width = 0, height = 1 } = (await app.get("#picture").boundingBox()) ?? {};
  expect(width / height).toBeCloseTo(4, 1);
  await app.get("#picture").press("Enter");
  await expect(app.get("#probe")).toContainText("Pixel 128, 32");
  expect((await probed(app, "Image")).slice(0, 3).map((value) => Math.round(255 * value))).toEqual(
    await app.pixel(128, 32),
  );
});

const SLOW = `uint rounds;
float4 main(float4 at : SV_Position) : SV_Target {
  float sum = 0;
  for (uint round = 0; round < rounds; round++) sum += sin(round * at.y);
  return float4(at.x > 480, sum, 0, 1);
}`;

test("a slow picture comes coarse first, and typing and compiling go on beside it", async ({ app, page }) => {
  const pipeline = JSON.stringify({ resources: [{ register: "b0", members: { rounds: 2000 } }] });
  await page.goto(app.url + linkTo(drawing(SLOW, { pipeline, scene: { size: "960 × 720" } })));
  const picture = app.get("#picture");
  await expect(picture).toHaveAttribute("width", "40");
  // Its positions are those of the whole picture, so the right half is red.
  const reds = await picture.evaluate((canvas: HTMLCanvasElement) => {
    const { data } = canvas.getContext("2d")?.getImageData(0, 0, canvas.width, 1) ?? { data: [] };
    return [data[0], data.at(-4)];
  });
  expect(reds).toEqual([0, 255]);
  await expect(app.get("#run output")).toContainText("Drawing…");
  await app.append(" static int x = oops;");
  await expect(app.get(".cm-lintRange-error")).toHaveText("oops");
  await expect(app.get("#run output")).toContainText("from before the problem");
  await app.settled();
});
