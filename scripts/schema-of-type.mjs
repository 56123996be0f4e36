// Describes a TypeScript type as OpenAPI 3.0 does, as it is once it has been through JSON.
import ts from 'typescript';

/** @typedef {Record<string, unknown>} Schema */

const { TypeFlags } = ts;

export class Describer {
  /** @type {Map<ts.Type, string>} */
  #names = new Map();
  /** The compiler forgets a name such as that of `type View = ReturnType<typeof show>`. @type {Map<ts.Type, string>} */
  #aliases = new Map();

  /** Named types are added to `components`, under a name that it does not have yet.
   * @param {ts.Program} program @param {Record<string, Schema>} components */
  constructor(program, components) {
    this.checker = program.getTypeChecker();
    this.components = components;
    const ours = program.getSourceFiles().filter(({ fileName }) => !fileName.includes('node_modules'));
    for (const node of ours.flatMap(({ statements }) => statements))
      if (ts.isTypeAliasDeclaration(node) && node.type.getText().startsWith('ReturnType<'))
        this.#aliases.set(this.checker.getTypeAtLocation(node), node.name.text);
  }

  /** @param {ts.Type} type @returns {Schema} */
  describe(type) {
    const name = this.#aliases.get(type) ?? this.#nameOf(type);
    if (!name) return this.#spell(type);
    let taken = this.#names.get(type);
    if (!taken) {
      const owner = /(?:services|libs)\/(\w)(\w*)/.exec(this.#fileOf(type));
      taken =
        name in this.components ? `${owner?.[1]?.toUpperCase() ?? 'Event'}${owner?.[2] ?? ''}${name}` : name;
      if (taken in this.components) return this.#spell(type);
      this.#names.set(type, taken);
      // Taken before it is spelt, since it may hold another type of its name.
      this.components[taken] = {};
      this.components[taken] = this.#spell(type);
    }
    return { $ref: `#/components/schemas/${taken}` };
  }

  /** @param {ts.Type} type */
  #fileOf(type) {
    return (type.aliasSymbol ?? type.getSymbol())?.declarations?.[0]?.getSourceFile().fileName ?? '';
  }

  /** Only our own object types that take no argument. @param {ts.Type} type */
  #nameOf(type) {
    const name = (type.aliasSymbol ?? type.getSymbol())?.name;
    const isGeneric = type.aliasTypeArguments ?? /** @type {ts.TypeReference} */ (type).typeArguments?.length;
    const isObject = type.flags & (TypeFlags.Object | TypeFlags.Intersection);
    return (
      isObject &&
      !isGeneric &&
      !name?.startsWith('__') &&
      !this.#fileOf(type).includes('node_modules') &&
      name
    );
  }

  /** @param {ts.Type} type @returns {Schema} */
  #spell(type) {
    const { checker } = this;
    if (type.flags & TypeFlags.BooleanLike) return { type: 'boolean' };
    if (type.isUnion()) return this.#spellUnion(type.types);
    if (type.isStringLiteral()) return { type: 'string', enum: [type.value] };
    if (type.flags & TypeFlags.StringLike) return { type: 'string' };
    if (type.flags & TypeFlags.NumberLike) return { type: 'number' };
    if (type.flags & TypeFlags.Unknown) return {};
    if (type.flags & TypeFlags.Null) return { nullable: true, type: 'string', enum: [null] };
    if (type.getSymbol()?.name === 'Date') return { type: 'string', format: 'date-time' };
    if (checker.isArrayLikeType(type))
      return { type: 'array', items: this.describe(type.getNumberIndexType() ?? checker.getUnknownType()) };

    const values = type.getStringIndexType();
    if (values) return { type: 'object', additionalProperties: this.describe(values) };
    const fields = type.getProperties().map((field) => {
      const its = checker.getTypeOfSymbol(field);
      const mayBeAbsent = its.isUnion() && its.types.some(({ flags }) => flags & TypeFlags.Undefined);
      const description = ts.displayPartsToString(field.getDocumentationComment(checker));
      const schema = this.describe(its);
      return {
        name: field.name,
        mayBeAbsent,
        schema: description && !schema.$ref ? { ...schema, description } : schema,
      };
    });
    const required = fields.filter(({ mayBeAbsent }) => !mayBeAbsent).map(({ name }) => name);
    return {
      type: 'object',
      ...(fields.length > 0 && {
        properties: Object.fromEntries(fields.map(({ name, schema }) => [name, schema])),
      }),
      ...(required.length > 0 && { required }),
    };
  }

  /** @param {ts.Type[]} types @returns {Schema} */
  #spellUnion(types) {
    const isNullable = types.some(({ flags }) => flags & TypeFlags.Null);
    const given = types.filter(({ flags }) => !(flags & (TypeFlags.Null | TypeFlags.Undefined)));
    // Sorted, since the compiler's order follows whatever it happened to check first.
    const words = given.flatMap((type) => (type.isStringLiteral() ? type.value : [])).sort();
    const others = given
      .filter((type) => !type.isStringLiteral())
      .map((type) => JSON.stringify(this.describe(type)));
    /** @type {Schema[]} */
    const choices = [...new Set(others)].sort().map((text) => JSON.parse(text));
    if (words.length > 0) choices.push({ type: 'string', enum: isNullable ? [...words, null] : words });
    const [only = {}] = choices;
    if (choices.length === 1 && !only.$ref) return isNullable ? { ...only, nullable: true } : only;
    if (isNullable) choices.push(this.#spell(this.checker.getNullType()));
    return choices.length === 1 ? only : { anyOf: choices };
  }
}
