// The bytes in each file that page/loading.js downloads. The build writes them.
export const SIZES: Record<string, number>;
