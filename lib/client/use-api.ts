import { keepPreviousData, useMutation, useQuery, useQueryClient, type UseQueryResult } from '@tanstack/react-query';
import { callApi, type ApiInput, type ApiKey, type ApiOutput } from './api';
import { useToast } from './use-toast';

interface QueryOptions<Output> {
  enabled?: boolean;
  /** Asks again after this many milliseconds, for work in progress. */
  poll?: (data: Output | undefined) => number | false;
}

/** While a new input loads, the last one's data stays. */
export function useApi<Key extends ApiKey>(
  key: Key,
  input: ApiInput<Key>,
  { enabled, poll }: QueryOptions<ApiOutput<Key>> = {},
): UseQueryResult<ApiOutput<Key>> {
  return useQuery<ApiOutput<Key>>({
    queryKey: [key, input],
    queryFn: () => callApi(key, input),
    placeholderData: keepPreviousData,
    enabled,
    refetchInterval: (query) => poll?.(query.state.data) ?? false,
  });
}

interface ApiMutation<Key extends ApiKey> {
  /** For a button. A failure shows as a toast. */
  run: (input: ApiInput<Key>) => void;
  /** For a Form, which shows a failure in place. */
  submit: (input: ApiInput<Key>) => Promise<ApiOutput<Key>>;
  pending: boolean;
  data: ApiOutput<Key> | undefined;
  reset: () => void;
}

/** Every query on the page is refreshed afterwards, after a refusal too: its cause may be that the page is out of date. */
export function useApiMutation<Key extends ApiKey>(key: Key, { done }: { done?: string } = {}): ApiMutation<Key> {
  const client = useQueryClient();
  const toast = useToast();
  const mutation = useMutation({
    mutationFn: (input: ApiInput<Key>) => callApi(key, input),
    onSuccess: () => done && toast(done),
    onSettled: () => client.invalidateQueries(),
  });
  return {
    run: (input) => void mutation.mutateAsync(input).catch((error: Error) => toast(error.message, 'failed')),
    submit: mutation.mutateAsync,
    pending: mutation.isPending,
    data: mutation.data,
    reset: mutation.reset,
  };
}
