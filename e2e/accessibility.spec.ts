import AxeBuilder from '@axe-core/playwright';
import { expect, test } from './demo';
import { demoPages, isPublic } from './demo-pages';

for (const address of demoPages()) {
  test(`${address} has content at first paint, a strict policy, no layout shift and no axe violation`, async ({
    page,
    signIn,
  }) => {
    if (!isPublic(address)) await signIn(page, 'admin');
    const response = (await page.goto(address))!;
    expect(response.status()).toBe(200);
    expect(await response.text()).toContain('<h1');
    expect(response.headers()['content-security-policy']).toMatch(/script-src 'nonce-[^' ]+' 'strict-dynamic';/);
    await page.waitForLoadState('networkidle');
    if (!isPublic(address))
      await expect(page.getByRole('heading', { name: /^(Not found|Not allowed|Something went wrong)/ })).toHaveCount(0);

    const shifts = await page.evaluate(() => {
      const observer = new PerformanceObserver(() => undefined);
      observer.observe({ type: 'layout-shift', buffered: true });
      const entries = observer.takeRecords() as unknown as { value: number; sources: { node?: Node }[] }[];
      return entries.map(({ value, sources }) => ({
        value,
        moved: sources.map(({ node }) => node?.textContent?.slice(0, 40)),
      }));
    });
    expect(shifts.filter(({ value }) => value > 0.02)).toEqual([]);

    for (const colorScheme of ['light', 'dark'] as const) {
      await page.emulateMedia({ colorScheme });
      await expect(page.locator('html')).toHaveClass(new RegExp(`\\b${colorScheme}\\b`));
      await page.evaluate(() =>
        document
          .getAnimations()
          .filter((each) => each instanceof CSSTransition)
          .forEach((each) => each.finish()),
      );
      const { violations } = await new AxeBuilder({ page }).analyze();
      expect(violations.map(({ id, nodes }) => `${colorScheme}: ${id}: ${nodes[0]?.html}`)).toEqual([]);
    }
  });
}
