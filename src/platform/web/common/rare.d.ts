// The bytes in each bundled file that is fetched only when it is first read. The build writes them.
export const RARE_SIZES: Record<string, number>;
