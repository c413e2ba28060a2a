// The little that the script uses of htmx, and of what only some browsers have.

declare const htmx: {
  ajax(method: string, url: string, options: {
    source: Element;
    target: Element;
    swap: string;
    headers?: Record<string, string>;
    timeout?: number;
  }): Promise<void>;
  registerExtension(name: string, extension: {
    init(internals: HtmxInternals): void;
    htmx_before_swap(source: Element, detail: { tasks: HtmxTask[] }): void;
    htmx_before_morph_attr(element: Element, detail: { attrName: string; newValue: string | null }): boolean;
    handle_swap(style: string, target: Element, fragment: DocumentFragment): false | Node[];
  }): void;
};

interface HtmxInternals {
  morph(old: Element, fresh: ParentNode, inner: boolean): void;
}

interface HtmxTask {
  swapSpec: { style: string };
  fragment: DocumentFragment;
}

interface HtmxContext {
  sourceElement: HTMLElement;
  request: { abort(): void; body: FormData };
  response: { status: number };
}

interface GlobalEventHandlersEventMap {
  "htmx:before:request": CustomEvent<{ ctx: HtmxContext }>;
  "htmx:after:request": CustomEvent<{ ctx: HtmxContext }>;
  "htmx:config:request": CustomEvent<{ ctx: HtmxContext }>;
  "htmx:before:swap": CustomEvent<{ ctx: HtmxContext; tasks: HtmxTask[] }>;
}

interface Navigator {
  keyboard?: { getLayoutMap?(): Promise<Map<string, string>> };
}

// The hand tracker, in its worker.

declare function importScripts(url: string): void;

interface MediaPipeHands {
  h: { K: WebGLRenderingContext; i: { GL: { currentContext: { GLctx: WebGLRenderingContext } } } };
  setOptions(options: Record<string, number | boolean>): void;
  onResults(listener: (results: { image: ImageBitmap; multiHandLandmarks?: { x: number; y: number; z: number }[][] }) => void): void;
  initialize(): Promise<void>;
  send(input: { image: ImageBitmap }): Promise<void>;
}

declare const Hands: new (config: { locateFile(name: string): string }) => MediaPipeHands;
