import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';

const css = readFileSync(new URL('tokens.css', import.meta.url), 'utf8');

function luminance(token: string, theme: number): number {
  const value = new RegExp(`--color-${token}: (.*);`).exec(css)?.[1] ?? '';
  const colors = value.match(/#\w{6}/g) ?? [];
  const channels = Buffer.from((colors[theme] ?? colors[0] ?? '').slice(1), 'hex');
  const [r = NaN, g = NaN, b = NaN] = [...channels].map((c) =>
    c <= 10 ? c / 3294.6 : ((c / 255 + 0.055) / 1.055) ** 2.4,
  );
  return 0.2126 * r + 0.7152 * g + 0.0722 * b;
}

function contrast(a: string, b: string, theme: number): number {
  const pair = [luminance(a, theme) + 0.05, luminance(b, theme) + 0.05];
  return Math.max(...pair) / Math.min(...pair);
}

const TONES = ['accent', 'blocked', 'review', 'safe', 'unknown'];
const TEXTS = ['ink', 'muted', ...TONES, ...(css.match(/version-\d/g) ?? [])];
const GROUNDS = ['canvas', 'subtle', 'raised', 'hover', 'unknown-hatch', ...TONES.map((tone) => `${tone}-soft`)];

// axe can't judge text on hatching, and sees only the pairs that a page happens to show.
describe.each(['light', 'dark'])('the %s theme', (name) => {
  const theme = name === 'light' ? 0 : 1;

  test.each(TEXTS)('%s text meets WCAG AA on every background', (text) => {
    expect(GROUNDS.filter((ground) => !(contrast(text, ground, theme) >= 4.5))).toEqual([]);
  });

  test('so do primary buttons, and the borders of controls', () => {
    expect(contrast('on-accent', 'accent-solid', theme)).toBeGreaterThanOrEqual(4.5);
    expect(contrast('control', 'canvas', theme)).toBeGreaterThanOrEqual(3);
  });
});
