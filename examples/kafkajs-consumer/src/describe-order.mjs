export function describeOrder({ order_id, total_cents }) {
  const digits = String(total_cents < 0n ? -total_cents : total_cents).padStart(3, '0');
  return `${order_id}: ${total_cents < 0n ? '-' : ''}$${digits.slice(0, -2)}.${digits.slice(-2)}`;
}
