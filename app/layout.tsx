import { headers } from 'next/headers';
import type { ReactNode } from 'react';
import { Providers } from '@/components/frame/providers';
import './globals.css';

export default async function RootLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const nonce = (await headers()).get('x-nonce') ?? '';
  return (
    // The theme's script sets a class on this element before React starts.
    <html lang="en" suppressHydrationWarning>
      <body>
        <Providers nonce={nonce} renderedAt={new Date().getTime()}>
          {children}
        </Providers>
      </body>
    </html>
  );
}
