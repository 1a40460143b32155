#!/usr/bin/env node
import "./node.ts";
import { call } from "./instance.ts";
import { system } from "./system.ts";
import { commandLine } from "./wasm/bindings.js";

const status: number = call(commandLine, process.argv.slice(2), system);
process.exitCode = status;
