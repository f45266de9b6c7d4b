/** @type {import('next').NextConfig} */
const config = {
  distDir: process.env.READERSHIP_NEXT_DIR ?? '.next',
  poweredByHeader: false,
  devIndicators: false,
  // `npm run check` runs the type checker.
  typescript: { ignoreBuildErrors: true },
};

export default config;
