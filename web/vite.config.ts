import { defineConfig } from "vite";

const arcade = process.env.PARLOUR_URL ?? "http://127.0.0.1:8000";

export default defineConfig({
  build: { outDir: "../src/parlour/_built/web", emptyOutDir: true, target: "es2022" },
  worker: { format: "es" },
  server: { proxy: { "/api": arcade, "/rpc": arcade } },
});
