import { useParams } from 'next/navigation';
import { decodeParams } from './routes';

/** The environment in the address. Only for components under /{env}. */
export function useEnv(): string {
  return decodeParams(useParams<{ env: string }>()).env;
}
