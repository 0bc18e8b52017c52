/** The questions that a migration asks of a Confluent-compatible registry. */
import { type HttpClient, jsonOf } from '../../support/http-client.js';
import type { SourceSchema } from './inventory.js';

const SUBJECTS_PAGE = 10_000;
const VERSIONS_PAGE = 1000;
/** Karapace lists all its versions in one reply. */
const MOST_PAGE_BYTES = 64 * 2 ** 20;
/** How a registry says that it has no such thing, or no such route. */
const ABSENT = [404, 405, 501];

export class ConfluentApi {
  constructor(private readonly client: HttpClient) {}

  async optional<Answer>(path: string, absent = ABSENT): Promise<Answer | undefined> {
    const reply = await this.client.send('GET', path);
    const answer = jsonOf(reply);
    if (reply.status === 200 && answer !== undefined) return answer as Answer;
    if (absent.includes(reply.status)) return undefined;
    const said =
      (answer as { message?: string } | undefined)?.message ?? (reply.status === 200 ? 'its answer is not JSON' : '');
    throw new Error(`${this.client.url}${path} answers ${reply.status}: ${said}`);
  }

  required<Answer>(path: string): Promise<Answer> {
    return this.optional(path, []) as Promise<Answer>;
  }

  /** A registry may cap a page, or ignore paging, so this ends when a page brings nothing new. */
  async subjects(): Promise<string[]> {
    const names = new Set<string>();
    for (let before = -1; names.size > before;) {
      before = names.size;
      const page = await this.required<unknown>(`/subjects?deleted=true&offset=${before}&limit=${SUBJECTS_PAGE}`);
      if (!Array.isArray(page))
        throw new Error(`${this.client.url} does not list subjects as a schema registry would.`);
      for (const name of page) names.add(String(name));
    }
    return [...names];
  }

  async versions(subject: string, deleted: boolean): Promise<number[]> {
    return (
      (await this.optional<number[]>(
        `/subjects/${encodeURIComponent(subject)}/versions${deleted ? '?deleted=true' : ''}`,
      )) ?? []
    );
  }

  version({ subject, version }: Pick<SourceSchema, 'subject' | 'version'>): Promise<SourceSchema | undefined> {
    return this.optional(`/subjects/${encodeURIComponent(subject)}/versions/${version}?deleted=true`);
  }

  /**
   * Pages of versions, for as long as the registry gives them. It may lack the route, cap a page, ignore paging or fail
   * on a large page, so this promises nothing.
   */
  async *listing(): AsyncIterable<SourceSchema[]> {
    const pageAt = (offset: number): Promise<unknown> =>
      this.client
        .send('GET', `/schemas?deleted=true&offset=${offset}&limit=${VERSIONS_PAGE}`, undefined, {
          mostBytes: MOST_PAGE_BYTES,
        })
        .then(jsonOf, () => undefined);
    let [offset, next, lastHead] = [0, pageAt(0), ''];
    for (let page = await next; Array.isArray(page) && page.length > 0; page = await next) {
      const head = JSON.stringify(page[0]);
      if (head === lastHead) return;
      lastHead = head;
      next = page.length > VERSIONS_PAGE ? Promise.resolve() : pageAt((offset += page.length));
      yield page as SourceSchema[];
    }
  }
}
