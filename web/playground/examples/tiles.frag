#version 450

layout(binding = 0) uniform Settings {
  vec2 resolution;
  vec2 pointer;
  float tiles;
};

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 colour;

void main() {
  vec2 at = uv * resolution / resolution.y;
  float reach = distance(at, pointer / resolution.y);
  float radius = 0.5 * exp(-2.0 * reach);
  float edge = length(fract(at * tiles) - 0.5) - radius;
  float ink = 1.0 - smoothstep(-0.05, 0.05, edge);
  colour = vec4(mix(vec3(0.1), vec3(uv, 1.0), ink), 1.0);
}
