/** Every row of a list that the API pages. */
export async function allRows<Row>(
  load: (paging: { page: number; pageSize: number }) => Promise<{ rows: Row[]; total: number }>,
): Promise<Row[]> {
  const all: Row[] = [];
  for (let page = 1; ; page++) {
    const { rows, total } = await load({ page, pageSize: 500 });
    all.push(...rows);
    if (rows.length === 0 || all.length >= total) return all;
  }
}
