import { type BuildEnvironmentOptions, defineConfig } from "vite";

const arcade = process.env.PARLOUR_URL ?? "http://127.0.0.1:8000";

const page: BuildEnvironmentOptions = {
  outDir: "../src/parlour/_built/web",
  // The page's policy allows no font in a data URL.
  assetsInlineLimit: (path) => (path.endsWith(".woff2") ? false : undefined),
};

/** One script and one style sheet, which are written into each exported replay. */
const recording: BuildEnvironmentOptions = {
  outDir: "../src/parlour/_built/recording",
  copyPublicDir: false,
  assetsInlineLimit: () => true,
  cssCodeSplit: false,
  modulePreload: false,
  chunkSizeWarningLimit: 1000,
  rolldownOptions: {
    input: "src/recording.tsx",
    output: { entryFileNames: "recording.js", assetFileNames: "recording[extname]", codeSplitting: false },
  },
};

export default defineConfig(({ mode }) => ({
  build: { emptyOutDir: true, target: "es2022", ...(mode === "recording" ? recording : page) },
  worker: { format: "es" },
  server: { proxy: { "/api": arcade, "/rpc": arcade, "/manifest.webmanifest": arcade } },
}));
