import { apiPage } from '@/components/frame/api-page';
import { frameLayout } from '@/components/frame/frame-layout';

export default apiPage<'env'>(frameLayout);
