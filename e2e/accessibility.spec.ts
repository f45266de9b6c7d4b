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

    const shift = await page.evaluate(() => {
      const observer = new PerformanceObserver(() => undefined);
      observer.observe({ type: 'layout-shift', buffered: true });
      return observer.takeRecords().reduce((sum, entry) => sum + (entry as unknown as { value: number }).value, 0);
    });
    expect(shift).toBeLessThan(0.02);

    for (const colorScheme of ['light', 'dark'] as const) {
      await page.emulateMedia({ colorScheme });
      await page.evaluate(async () => {
        await new Promise((painted) => requestAnimationFrame(() => requestAnimationFrame(painted)));
        await Promise.allSettled(
          document
            .getAnimations()
            .filter((each) => each instanceof CSSTransition)
            .map(({ finished }) => finished),
        );
      });
      const { violations } = await new AxeBuilder({ page }).analyze();
      expect(violations.map(({ id, nodes }) => `${colorScheme}: ${id}: ${nodes[0]?.html}`)).toEqual([]);
    }
  });
}
