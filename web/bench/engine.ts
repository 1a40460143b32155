// A generated pixel shader in the manner of an engine's: many includes, of which each permutation uses a small part.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** How many macros choose among the permutations. */
export const FEATURES = 9;

const LINES_PER_LAYER = 25;
const LAYERS_PER_FILE = 20;

/** The entry applies one layer in so many. */
const LAYERS_PER_USE = 20;

const COMMON = `#pragma once
#define PI 3.14159265
#define SQUARE(x) ((x) * (x))
#define SAMPLE(texture, uv) texture.Sample(Linear, uv)
struct Light { float3 direction; float range; float3 colour; uint flags; };
struct Surface { float3 position, normal, view, albedo; float2 uv; float roughness; };
cbuffer Frame { float4x4 ViewProjection; float4 Tints[16]; float3 Eye; uint LightCount; };
StructuredBuffer<Light> Lights;
Texture2D Textures[16];
SamplerState Linear;
float distribution(float cosine, float roughness) {
    float alpha = SQUARE(roughness);
    return SQUARE(alpha) / (PI * SQUARE(SQUARE(cosine) * (SQUARE(alpha) - 1) + 1));
}
`;

const layer = (number: number): string => `struct Layer${number} {
    float3 colour;
    float weight;
    float3 blend(float3 under) { return lerp(under, colour, saturate(weight)); }
};

float3 layer${number}(inout Surface surface, float3 under) {
    Layer${number} layer;
    float4 texel = SAMPLE(Textures[${number % 16}], surface.uv * ${1 + (number % 7)}.5);
    layer.colour = texel.rgb * Tints[${number % 16}].rgb;
    layer.weight = smoothstep(0.1, 0.9, texel.a);
#if FEATURE_${number % FEATURES}
    for (uint index = 0; index < LightCount; index++) {
        Light light = Lights[index];
        if (!(light.flags & ${1 << (number % 8)})) continue;
        float3 halfway = normalize(surface.view - light.direction);
        layer.colour += light.colour * distribution(dot(surface.normal, halfway), surface.roughness);
    }
#else
    float4 projected = mul(ViewProjection, float4(surface.position, 1));
    surface.roughness = max(0.05, surface.roughness - texel.r / projected.w);
#endif
    return layer.blend(under);
}

`;

const entry = (includes: string, uses: string): string => `${includes}
float4 main(float3 position : POSITION, float3 normal : NORMAL, float2 uv : TEXCOORD) : SV_Target {
    Surface surface = { position, normalize(normal), normalize(Eye - position), 1, 1, 1, uv, 0.5 };
    float3 colour = 0;
${uses}
    return float4(colour * surface.albedo, 1);
}
`;

const upTo = (count: number): number[] => Array.from({ length: count }, (_, index) => index);

/** Writes a shader of about so many lines into a new folder, and gives the path of its main file. */
export function writeEngineShader(folder: string, lines: number): string {
  const layers = lines / LINES_PER_LAYER;
  mkdirSync(folder);
  writeFileSync(join(folder, "common.hlsli"), COMMON);
  const includes = upTo(layers / LAYERS_PER_FILE).map((file) => {
    const own = upTo(LAYERS_PER_FILE).map((index) => layer(file * LAYERS_PER_FILE + index));
    writeFileSync(join(folder, `layers${file}.hlsli`), `#pragma once\n#include "common.hlsli"\n${own.join("")}`);
    return `#include "layers${file}.hlsli"`;
  });
  const uses = upTo(layers / LAYERS_PER_USE).map(
    (use) => `    colour = layer${use * LAYERS_PER_USE}(surface, colour);`,
  );
  const path = join(folder, "main.hlsl");
  writeFileSync(path, entry(includes.join("\n"), uses.join("\n")));
  return path;
}
