declare module "monaco-editor/base/browser/performance" {
  export const inputLatency: Record<string, () => void>;
}
