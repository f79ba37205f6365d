// The browser's own hit test knows of every kind of clipping. For each box: "seen", "clipped" or "in doubt".
(boxes) => {
    const owners = {};
    const search = (root) => root.querySelectorAll("*").forEach((element) => {
        for (const token of element.dataset.tokens?.split(" ") ?? []) owners[token] = element;
        if (element.shadowRoot ?? element.contentDocument) search(element.shadowRoot ?? element.contentDocument);
    });
    search(document);

    // `elementsFromPoint` lists boxes alone, and so misses text that overflows its owner or whose owner has no box.
    // `elementFromPoint` finds text too, but only the topmost, so what covers it is lifted off.
    const isHit = (owner, x, y) => {
        const root = owner.getRootNode(), lifted = new Map();
        if (root.elementsFromPoint(x, y).includes(owner)) return true;
        const setPointerEvents = (element, value) => {
            lifted.set(element, element.getAttribute("style") ?? "");
            element.style.setProperty("pointer-events", value, "important");
        };
        setPointerEvents(owner, "auto");
        let top;
        while ((top = root.elementFromPoint(x, y))?.closest("td") && !lifted.has(top)) setPointerEvents(top, "none");
        lifted.forEach((style, element) => element.setAttribute("style", style));
        return top == owner;
    };

    // Whether text overflows a box that has room for some is a matter of layout.
    const isCutOff = (owner, x, y) => {
        for (let element = owner; element; element = element.parentElement) {
            const style = getComputedStyle(element), box = element.getBoundingClientRect();
            if (style.display == "contents") continue;
            const isInline = style.display == "inline";
            // An inline box is clipped to its first line.
            if (style.clipPath == "inset(0px)" && isInline) return true;
            const clips = style.clipPath == "inset(0px)" || style.contain == "paint"
                || (style.overflow != "visible" && !isInline && box.width > 1 && box.height > 1);
            if (clips && (x < box.left || x >= box.right - 1 || y < box.top || y >= box.bottom - 1)) return true;
        }
        return false;
    };

    return boxes.map(([token, left, top, width, height]) => {
        if (width < 1 || height < 1) return "clipped";
        const owner = owners[token], view = owner.ownerDocument.defaultView;
        if (top < view.scrollY || top + height > view.scrollY + view.innerHeight) view.scrollTo(0, top - 100);
        const points = [0.2, 0.5, 0.8].map((at) => [left + at * width, top + at * height - view.scrollY]);
        const hits = points.filter((point) => isHit(owner, ...point)).length;
        if (hits == points.length) return "seen";
        return hits || (left > -999 && top > -999 && isCutOff(owner, ...points[1])) ? "in doubt" : "clipped";
    });
}
