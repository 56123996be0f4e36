// Generated from the services' controllers by `npm run generate`. Do not edit.
export type paths = Record<string, never>;
export type webhooks = Record<string, never>;
export interface components {
    schemas: {
        FindingsQuery: {
            store_id?: string;
            kind?: string;
            subject?: string;
            after?: string[];
        };
        StoredFinding: {
            /** @description What it is about, such as `order:123`. */
            subject: string;
            /** @description What is wrong, in a sentence without customers' details. */
            detail: string;
            /** @description Such as `dead_letter` or `total_mismatch`. */
            kind: string;
            /** @description The order concerned. */
            order_id: string | null;
            /**
             * @description How soon a person should look.
             * @enum {string}
             */
            severity: "serious" | "unknown" | "warning";
            /** @description The sources that disagree, if the finding is a comparison. */
            sides: components["schemas"]["Side"][] | null;
            /** @description The id of the hold, journal entry or payment operation at fault. */
            ref: string | null;
            store_id: string;
            raised_at: string;
        };
        Side: {
            /** @description Such as `salla`, `ledger` or `warehouse`. */
            source: string;
            /** @description In a few words, without customers' details. */
            value: string;
            /** @description When that was so. */
            at: string;
        };
        StorePath: {
            store: string;
        };
        RepublishProgress: {
            requested_at: string;
            published: number;
            is_done: boolean;
        };
        Restore: {
            /**
             * @description - `declared`: the operator gave the lost time, which is the same for every service.
             *     - `suspected`: the service found another server or timeline, which a harmless failover also leaves.
             *     - `proven`: it was suspected, and the bus holds a record that the databases have forgotten.
             *     - `dismissed`: it was suspected, and the operator has said that nothing was lost.
             * @enum {string}
             */
            state: "declared" | "dismissed" | "proven" | "suspected";
            /** @description The backup's cut. */
            from: string;
            /** @description The restore. */
            until: string;
        };
        Dismissal: {
            after: string;
        };
        ServiceStatus: {
            ready: boolean;
            /** @description Why it is not ready. */
            unready: string | null;
            outbox: {
                pending: number;
                oldest_seconds: number;
                /** @description The WAL that Debezium's slot keeps on the disk. */
                slot_bytes: number;
                /** @description Why it is making no progress, or null. */
                stalled: string | null;
            };
            /** @description Null for a service that consumes nothing. `lag` is null while the bus cannot be asked. */
            consumer: {
                joined: boolean;
                stalled: string | null;
                lag: number | null;
            } | null;
            dead_letters: number;
            jobs: components["schemas"]["JobStatus"][];
            /** @description The newest hundred. */
            findings: components["schemas"]["StoredFinding"][];
        };
        JobStatus: {
            name: string;
            /**
             * @description `waiting`: for the database, Salla, another service or the clock. `stuck`: a step has stopped making progress.
             * @enum {string}
             */
            state: "failing" | "running" | "stuck" | "waiting";
            cause: string | null;
            since: string | null;
            /** @description Tasks that keep failing. The job goes on with the others. */
            set_aside: number;
        };
        BehindQuery: {
            /** @enum {string} */
            part: "consumer" | "outbox";
            before: string;
        };
        Erasure: {
            erased_at: string;
            is_done: boolean;
        };
        OrderPath: {
            id: string;
            store: string;
        };
        AskProbe: {
            id: string;
            reference: string;
            branches: string[];
        };
        OrderIds: {
            order_ids: string[];
        };
        StockExtract: {
            order_id: string;
            /** @description The order's last report, as inventory has it. */
            claim: {
                version: number;
                lines: components["schemas"]["LineStock"][];
            } | null;
            unbooked: components["schemas"]["Unbooked"][];
            reservations: {
                id: string;
                version: number;
                /** @enum {string} */
                state: "expired" | "held" | "released" | "unknown" | "used";
                held: number;
            }[];
        };
        LineStock: {
            id: string;
            wanted: number;
            shipped: number;
        };
        Unbooked: {
            item: string;
            asked: {
                shipped: number;
                wanted: number;
            };
            held: number;
            shipped: number;
        };
        StockTimelineData: {
            /** @description What the ledger has booked for it. `units` is below zero for those that left. */
            steps: {
                at: string;
                item: string;
                location: string;
                held: number;
                units: number;
            }[];
            waits: {
                /** @enum {string} */
                step: "acknowledgement" | "address_change" | "cancel" | "confirmation" | "delivery" | "details" | "hold" | "label" | "mapping" | "news" | "payment" | "payment_operation" | "picking" | "pickup" | "refund" | "refund_approval" | "release" | "relocation" | "relocation_acknowledgement" | "remittance" | "restock" | "resume" | "return_approval" | "return_arrival" | "return_inspection" | "return_settlement" | "review" | "stock" | "store_shipping" | "time_write" | "timer" | "unbarring" | "warehouse_acceptance";
                since: string;
                /** @description The return, refund, fulfillment, shipment, line or system concerned. */
                id: string | null;
                /** @description Its owner's or a person's own words. */
                detail: string | null;
            }[];
        };
        Reservation: {
            /** @description Its id. */
            id: string;
            /** @description The order that it is for. */
            order_id: string | null;
            /** @description The `aggregate_version` of its newest event. */
            version: number;
            /** @description The revision of the basket that it holds. */
            revision: number;
            /**
             * @description Where it stands.
             * @enum {string}
             */
            state: "expired" | "held" | "released" | "unknown" | "used";
            /** @description One for each item and location. A bundle stands as its components. */
            lines: components["schemas"]["ReservationLine"][];
            /** @description Null once a unit is allocated. */
            expires_at: string | null;
            /** @description Who last extended it. */
            extended_by: string | null;
            /** @description Why it was released. */
            reason: string | null;
            /** @description The policy that its basket was decided under. */
            policy_version: number;
            /** @description When it was made. */
            created_at: string;
        };
        ReservationLine: {
            /** @description `PRODUCT_ID`, `PRODUCT_ID:VARIANT_ID`, or an id of your own. */
            item: string;
            /** @description A branch, or a place that was added to the store. */
            location: string;
            /** @description Units reserved. */
            quantity: number;
            /** @description Units committed to fulfillment. */
            allocated: number;
            /** @description Units off the shelf. */
            picked: number;
            /** @description Units that have left. */
            shipped: number;
            /** @description Shipped units that are back on the shelf. */
            returned: number;
        };
        Wanted: {
            lines: components["schemas"]["WantedLine"][];
        };
        WantedLine: {
            id: string;
            item?: string | null;
            quantity: number;
        };
        MatchedLine: {
            /** @description The line's id. */
            line_id: string;
            /** @description `PRODUCT_ID`, `PRODUCT_ID:VARIANT_ID`, or an id of your own. */
            item: string;
        };
        Translations: {
            en: string;
            ar: string;
        };
        Part: {
            item: string;
            quantity: number;
            pooled: boolean;
        };
        RepublishOrders: {
            /** @enum {string} */
            to: "clock" | "inventory" | "shipments" | "subscribers";
            /** @description Republishes this relocation instead of the order. */
            relocation_id?: string;
            reason: string;
            actor?: string;
        };
        Ids: {
            ids: string[];
        };
        Period: {
            /** @description With `after_id`, the last order of the page before. */
            from: string;
            after_id: string;
            before: string;
        };
        OrderExtract: {
            order_id: string;
            version: number;
            updated_at: string;
            /** @description It is cancelled, or has asked for its reservation to be released. */
            wants_no_stock: boolean;
            /** @description What it asks of the stock. Null if inventory is not told by line. */
            stock: components["schemas"]["LineStock"][] | null;
            /** @description Its placement's copy of its reservation. Version 0 if none has come. */
            reservation: {
                id: string;
                version: number;
            } | null;
            /** @description Its copies of its shipments. */
            shipments: components["schemas"]["ShipmentState"][];
            /** @description By line, what carriers have on the way or have delivered beyond what was ordered. */
            carried_beyond: components["schemas"]["LineUnits"][];
            dispatches: components["schemas"]["Dispatch"][];
            unacknowledged: components["schemas"]["Unacknowledged"][];
            waits: {
                /** @enum {string} */
                step: "address_change" | "cancel" | "hold" | "payment_operation" | "picking" | "refund_approval" | "return_approval" | "return_arrival" | "return_inspection" | "return_settlement" | "stock" | "timer";
                since: string;
                /** @description The return, refund, fulfillment, shipment, line or system concerned. */
                id: string | null;
                /** @description Its owner's or a person's own words. */
                detail: string | null;
            }[];
        };
        ShipmentState: {
            /** @description Salla's shipment id, or a UUID for a parcel that Salla did not label. */
            id: string;
            /**
             * @description Where it is.
             * @enum {string}
             */
            status: "cancelled" | "delivered" | "exception" | "in_transit" | "label_created" | "out_for_delivery" | "pending" | "returning" | "unknown";
            /** @description The carrier has had it, whether or not anyone knows since when. */
            has_left: boolean;
            /** @description When the carrier took it, by a witness. */
            picked_up_at: string | null;
            version: number;
        };
        LineUnits: {
            /** @description The line's id. */
            id: string;
            /** @description How many. */
            quantity: number;
        };
        Dispatch: {
            id: string;
            location: string;
            packed_at: string;
            shipped_at: string | null;
            shipment_id: string | null;
        };
        Unacknowledged: {
            system: string;
            relocation_id: string | null;
            booked: {
                version: number;
                at: string;
            } | null;
            since: string;
        };
        NextOrders: {
            after: string;
            limit: number;
        };
        Named: {
            name: string;
        };
        OrderTimelineData: {
            order: {
                /** @description Salla's order id, up to 19 digits, or a UUID for another channel's order. Unique within its store. */
                id: string;
                /** @description The order number that people see. */
                reference: string | null;
                /** @description True once the time, status, total and lines are known. Book an order only then. */
                complete: boolean;
                /** @description True if it was placed before the store was connected, or the store is not connected yet. */
                historical: boolean;
                /** @description When the order was placed. */
                placed_at: string | null;
                /**
                 * @description The headline, for lists.
                 * @enum {string}
                 */
                status: "awaiting_payment" | "cancelled" | "delivered" | "draft" | "in_progress" | "on_hold" | "pending_inventory" | "ready_to_ship" | "returned" | "returning" | "shipped" | "under_review" | "unknown";
                states: components["schemas"]["OrderStates"];
                milestones: components["schemas"]["Milestones"];
                /** @description The status as Salla last gave it, even one that Sanad does not know. */
                salla_status: components["schemas"]["SallaStatus"] | (null);
                /** @description Salla's customer id. */
                customer_id: string | null;
                /** @description Salla's slug, such as `mada`, `bank` or `cod`. */
                payment_method: string | null;
                /** @description The branch or other location that ships or hands over the order. */
                branch_id: string | null;
                /** @description The total, tax included. Salla's is the truth even where the parts do not add up. */
                total: components["schemas"]["Money"] | (null);
                /** @description The lines, before discounts and tax. */
                subtotal: components["schemas"]["Money"] | (null);
                /** @description Shipping, before tax. */
                shipping_cost: components["schemas"]["Money"] | (null);
                /** @description The fee for cash on delivery. */
                cod_fee: components["schemas"]["Money"] | (null);
                /** @description All tax on the order. */
                tax: components["schemas"]["Money"] | (null);
                /** @description The tax rate as a decimal, such as 15.00. */
                tax_percent: string | null;
                /** @description The discounts applied. */
                discounts: components["schemas"]["Discount"][];
                /** @description What is collected at the door: for cash on delivery, the total less any part payment. Zero if prepaid, cancelled or returned undelivered. Null while the payment method is unknown. */
                amount_to_collect: components["schemas"]["Money"] | (null);
                /** @description What was ordered. */
                lines: components["schemas"]["OrderLine"][];
                /** @description What deserves a look: `total_mismatch`, `amount_rounded`, `unknown_status`, `missing_in_salla`, `payment_conflict`, `shipment_conflict`. */
                flags: string[];
                /** @description Which of `placed_at`, `status`, `total` and `lines` Salla has yet to give. Empty once `complete`. */
                lacks: string[] | null;
                /**
                 * @description What its status means in its store, or `dormant` if it is not closed and has been idle for 30 days.
                 * @enum {string|null}
                 */
                activity: "closed" | "dormant" | "open" | "shipped" | "unknown" | null;
                /** @description Where each unit is, if a relocation has split the order between branches. Otherwise all are at `branch_id`. */
                allocation: components["schemas"]["AllocatedUnits"][] | null;
                /** @description Where it was sold. Null for Salla. */
                channel: string | null;
                /** @description Why another channel's order is on hold or cancelled, such as `insufficient_stock`, `payment_declined` or `timed_out`. */
                stop_reason: string | null;
                /** @description Null until the total is known. */
                payments: components["schemas"]["PaymentTotals"] | (null);
                /** @description Salla's invoices, oldest first. Null if there is none. */
                invoices: components["schemas"]["Invoice"][] | null;
                /** @description Holds, fulfillments, reships, returns and requests. Null until it has any. */
                handling: components["schemas"]["Handling"] | (null);
                /** @description Priced options of the order itself, such as gift wrap. Each is a charge of its own, with no item. Null if there is none. */
                options: components["schemas"]["OrderLine"][] | null;
                /** @description With the lines and options, their `gross` adds up to `total` and their `vat` to `tax`, exactly. Null while the order's lines or its VAT are unknown. */
                charges: components["schemas"]["Charge"][] | null;
                /** @description SAR for one unit of the order's currency. Null for an order in SAR, or if Salla has given none. */
                exchange_rate: string | null;
                /** @description The ISO 3166 code of the country in the shipping address. */
                destination_country: string | null;
                version: number;
            };
            timezone: string;
            /** @description The newest, oldest first. */
            audit: components["schemas"]["AuditFact"][];
            /** @description How many older entries are left out. */
            earlier: number;
            journal: components["schemas"]["JournalEntry"][];
            relocations: components["schemas"]["Relocation"][];
            bookings: {
                system: string;
                version: number | null;
                at: string;
            }[];
            waits: {
                /** @enum {string} */
                step: "acknowledgement" | "address_change" | "cancel" | "confirmation" | "delivery" | "details" | "hold" | "label" | "mapping" | "news" | "payment" | "payment_operation" | "picking" | "pickup" | "refund" | "refund_approval" | "release" | "relocation" | "relocation_acknowledgement" | "remittance" | "restock" | "resume" | "return_approval" | "return_arrival" | "return_inspection" | "return_settlement" | "review" | "stock" | "store_shipping" | "time_write" | "timer" | "unbarring" | "warehouse_acceptance";
                since: string;
                /** @description The return, refund, fulfillment, shipment, line or system concerned. */
                id: string | null;
                /** @description Its owner's or a person's own words. */
                detail: string | null;
            }[];
            /** @description Those that the order allows now. */
            commands: {
                command: string;
                /** @enum {string} */
                permission: "access.manage" | "backfills.run" | "books.manage" | "contacts.erase" | "contacts.read" | "discrepancies.accept" | "discrepancies.work" | "events.read" | "operate" | "orders.acknowledge" | "orders.address" | "orders.cancel" | "orders.fulfill" | "orders.hold" | "orders.override" | "orders.place" | "orders.reship" | "payloads.read" | "payments.provide" | "payments.record" | "read" | "references.write" | "refunds.approve" | "refunds.ask" | "relocations.acknowledge" | "relocations.move" | "returns.decide" | "returns.open" | "returns.receive" | "salla.refresh" | "shipments.report" | "shipments.review" | "stock.manage" | "stock.move" | "stock.reserve" | "store.manage" | "warehouse";
            }[];
        };
        OrderStates: {
            /**
             * @description Has the store accepted the order?
             * @enum {string}
             */
            commercial: "cancelled" | "closed" | "confirmed" | "on_hold" | "pending" | "unknown";
            /**
             * @description What happened to the money?
             * @enum {string}
             */
            payment: "authorized" | "captured" | "failed" | "partially_captured" | "partially_refunded" | "pending" | "refunded" | "unknown" | "voided";
            /**
             * @description What was promised to the warehouse, and what is done?
             * @enum {string}
             */
            fulfillment: "allocated" | "fulfilled" | "partially_fulfilled" | "picking" | "unallocated" | "unknown";
            /**
             * @description Where are the parcels?
             * @enum {string}
             */
            shipping: "delivered" | "exception" | "in_transit" | "label_created" | "not_shipped" | "unknown";
            /**
             * @description Is anything coming back?
             * @enum {string}
             */
            return: "approved" | "completed" | "inspected" | "none" | "received" | "requested" | "unknown";
        };
        Milestones: {
            /** @description Money was taken. */
            paid: boolean;
            /** @description Goods left the store. */
            shipped: boolean;
            /** @description Goods reached the customer. */
            delivered: boolean;
        };
        SallaStatus: {
            /** @description Such as `under_review`. */
            slug: string | null;
            /** @description Its name, usually Arabic. */
            name: string | null;
            /** @description The id of the store's own status. */
            custom_id: string | null;
            /** @description The name of the store's own status. */
            custom_name: string | null;
        };
        Money: {
            /** @description A decimal in major units with exactly the currency's decimals: 129.50 for SAR, 1.250 for KWD. */
            amount: string;
            /** @description The ISO 4217 code. */
            currency: string;
        };
        Discount: {
            /** @description The coupon's or offer's code. */
            code: string | null;
            /** @description Salla's word for its kind. */
            type: string | null;
            amount: components["schemas"]["Money"];
            /** @description What it takes off shipping. */
            shipping_amount: components["schemas"]["Money"] | (null);
        };
        OrderLine: {
            /** @description Salla's order item id, or the line's place in another channel's order, from 1. */
            id: string;
            /** @description PRODUCT_ID, PRODUCT_ID:VARIANT_ID, or an id of your own. Where Salla names none, the item that the line was matched to. */
            item: string | null;
            /** @description A label only: it may be missing or repeated. */
            sku: string | null;
            /** @description The product's name. */
            name: string | null;
            /** @description Units ordered. Null if the line has a `fractional_quantity`. */
            quantity: number | null;
            /** @description The price without tax. */
            unit_price: components["schemas"]["Money"] | (null);
            /** @description The discount on the line. */
            discount: components["schemas"]["Money"] | (null);
            /** @description The tax on all of the line's units. */
            tax: components["schemas"]["Money"] | (null);
            /** @description The tax rate as a decimal. */
            tax_percent: string | null;
            /** @description The line's total. Salla's includes tax and discount in some payloads and not in others. Another channel's includes both. */
            total: components["schemas"]["Money"] | (null);
            /** @description For goods that are sold by weight or length: the quantity as a decimal, such as `0.5`. Such a line moves no stock, and goes to no warehouse. */
            fractional_quantity: string | null;
            /** @description False for a digital product or a service, which goes to no warehouse. Null counts as true. */
            requires_shipping: boolean | null;
            /** @description All of the line's units, after their share of every discount, without VAT. This and the next three are null while the order's `charges` are. */
            net: components["schemas"]["Money"] | (null);
            /** @description The VAT on `net`. */
            vat: components["schemas"]["Money"] | (null);
            /** @description `net` plus `vat`. */
            gross: components["schemas"]["Money"] | (null);
            /** @description A percentage with two decimals, such as 15.00. */
            vat_rate: string | null;
        };
        AllocatedUnits: {
            /** @description The line's id. */
            line_id: string;
            /** @description The branch. */
            branch_id: string;
            /** @description How many. */
            quantity: number;
        };
        PaymentTotals: {
            authorized: components["schemas"]["Money"];
            captured: components["schemas"]["Money"];
            refunded: components["schemas"]["Money"];
            /** @description Null unless cash is or was to be collected. */
            cod: components["schemas"]["CashOnDelivery"] | (null);
        };
        CashOnDelivery: {
            /**
             * @description Who has the cash.
             * @enum {string}
             */
            state: "collected" | "due" | "remitted" | "unknown";
            amount: components["schemas"]["Money"];
            remitted: components["schemas"]["Money"];
        };
        Invoice: {
            /** @description Salla's id. */
            id: string;
            /** @description The number that is printed on it. */
            number: string | null;
            /** @description Salla's label, in any language. Go by `kind`. */
            type: string | null;
            /** @description When it was issued. Midnight if Salla gave only the day. */
            issued_at: string | null;
            /** @description Tax included. */
            total: components["schemas"]["Money"] | (null);
            /** @description Its tax. */
            tax: components["schemas"]["Money"] | (null);
            /** @description `invoice` or `credit_note`. Each kind is numbered separately. */
            kind: string | null;
            /** @description For a credit note, the `number` of the invoice that it credits. */
            credited_invoice: string | null;
        };
        Handling: {
            /** @description The kind of each hold that stands, such as `manual` or `short_pick`. */
            holds: string[];
            /** @description Oldest first. */
            fulfillments: components["schemas"]["FulfillmentSummary"][];
            /** @description Oldest first. */
            reships: components["schemas"]["ReshipSummary"][];
            /** @description Oldest first. */
            returns: components["schemas"]["ReturnSummary"][];
            /** @description The newest one. */
            request: components["schemas"]["RequestSummary"] | (null);
            /** @description Cancelled after part of a Salla order had left. Its lines and total still include them. Null if none. */
            cancelled_units: components["schemas"]["LineUnits"][] | null;
        };
        FulfillmentSummary: {
            /** @description A UUID. */
            id: string;
            /** @description Where from. */
            location: string;
            /** @description The reship that it is for. Null for the order's own units. */
            reship_id: string | null;
            /** @description `queued`, `sent`, `accepted`, `picking`, `packed`, `partly_shipped`, `shipped`, `short`, `stopping` or `stopped`. */
            state: string;
            /** @description What was asked. */
            lines: components["schemas"]["LineUnits"][];
            /** @description What has left. */
            shipped: components["schemas"]["LineUnits"][];
        };
        ReshipSummary: {
            /** @description A UUID. */
            id: string;
            /** @description What goes out. */
            lines: components["schemas"]["LineUnits"][];
            /** @description What has not left is no longer to go. */
            withdrawn: boolean;
        };
        ReturnSummary: {
            /** @description A UUID. */
            id: string;
            /** @description `requested`, `approved`, `received`, `inspected`, `completed`, `rejected` or `withdrawn`. */
            state: string;
            /** @description They never reached the customer. */
            undelivered: boolean;
            /** @description Where they were received. */
            location: string | null;
            /** @description What is expected. */
            lines: components["schemas"]["LineUnits"][];
            /** @description What has arrived. */
            received: components["schemas"]["LineUnits"][];
            /** @description What went back on the shelf. */
            restocked: components["schemas"]["LineUnits"][];
            /** @description What cannot be sold again. */
            written_off: components["schemas"]["LineUnits"][];
            /** @description Once it is completed: `refund`, `replace` or `none`. */
            resolution: string | null;
        };
        RequestSummary: {
            /** @description A UUID. */
            id: string;
            /** @description `cancel` or `address_change`. */
            kind: string;
            /** @description `pending`, then `accepted`, `rejected` or, for an address change, `fulfillment_recreated`. */
            state: string;
        };
        Charge: {
            /** @description `shipping`, `cod_fee`, or `rounding` for what the other parts leave unexplained of the order's total and tax. */
            kind: string;
            net: components["schemas"]["Money"];
            vat: components["schemas"]["Money"];
            gross: components["schemas"]["Money"];
            /** @description A percentage with two decimals, such as 15.00. */
            vat_rate: string;
        };
        AuditFact: {
            recorded_at: string;
            /** @description When it was true, by its actor's clock. */
            stamp: string | null;
            actor: string;
            action: string;
            command_label?: components["schemas"]["Translations"];
            source: string;
            reason: string | null;
            version: number;
            changed: string[];
            /** @description Those of them that had a value before. The others only became known. */
            replaced: string[];
            /**
             * @description The status that it led to, if it changed that.
             * @enum {string|null}
             */
            status: "awaiting_payment" | "cancelled" | "delivered" | "draft" | "in_progress" | "on_hold" | "pending_inventory" | "ready_to_ship" | "returned" | "returning" | "shipped" | "under_review" | "unknown" | null;
            relocation_id: string | null;
            entry_ids: string[];
            correlation_id: string;
            causation_id: string;
        };
        JournalEntry: {
            /** @description A UUID. A refund that was asked of Sanad has the refund's. */
            id: string;
            /**
             * @description What happened.
             * @enum {string}
             */
            kind: "authorization" | "capture" | "match" | "refund" | "remittance" | "reversal" | "unknown" | "void";
            /** @description Null if Salla told of a refund and not of its amount. */
            amount: components["schemas"]["Money"] | (null);
            /** @description Such as `mada`, `bank` or `cod`. */
            method: string | null;
            /** @description Who says so: `salla_order`, `salla_transaction`, `salla_refund`, `salla`, `salla_dashboard`, `provider`, `outside`, `delivery`, `statement` or `sanad`. */
            source: string;
            /** @description Its id at the provider, the bank or Salla. */
            reference: string | null;
            /** @description For a reversal or a match, the entry's id. Otherwise the `reference` of the authorization or capture that it acts on. */
            concerns: string | null;
            /** @description When it happened. */
            occurred_at: string;
            /** @description Who recorded it. */
            actor: string;
            /** @description Why. */
            reason: string | null;
            /** @description Why it moves no money. Null if it counts. */
            set_aside: string | null;
            /** @description For a refund: what it is made of. */
            shares: components["schemas"]["RefundShares"] | (null);
            /** @description For a refund by line. */
            lines: components["schemas"]["RefundedLine"][];
        };
        RefundShares: {
            goods: components["schemas"]["Money"];
            discount: components["schemas"]["Money"];
            shipping: components["schemas"]["Money"];
            fees: components["schemas"]["Money"];
            tax: components["schemas"]["Money"];
            overpayment: components["schemas"]["Money"];
        };
        RefundedLine: {
            /** @description The line's id. */
            id: string;
            /** @description How many. Zero in the later parts of a refund that was split across payments. */
            quantity: number;
            amount: components["schemas"]["Money"];
        };
        Relocation: {
            /** @description Its id. */
            id: string;
            /** @description Unique in its store. Book a move once for each key, and acknowledge it by this. */
            operation_key: string;
            /** @description Such as `confirmed`, `rejected` or `exception`. */
            state: string;
            /** @description Whether the units have moved. Null while nobody knows. */
            moved: boolean | null;
            /** @description Salla's reply was lost, and only reading showed the move. */
            confirmed_after_read: boolean;
            /** @description The branch that they leave. */
            source: string;
            /** @description The branch that they go to. */
            destination: string;
            /** @description What was sent, or else what was asked for. Empty for a whole order that was never sent. */
            items: components["schemas"]["RelocatedUnits"][];
            /** @description Who asked. */
            requested_by: string;
            /** @description Why. */
            reason: string;
            /** @description Why it waits, or ended as it did. */
            detail: string | null;
            /** @description The relocation that it tries again. */
            retry_of: string | null;
            /** @description The relocation that it reverses. */
            compensates: string | null;
        };
        RelocatedUnits: {
            /** @description The line's id. */
            id: string;
            /** @description How many. */
            quantity: number;
        };
        DiscrepancyWithHistory: {
            id: string;
            store_id: string | null;
            kind: string;
            title: string;
            /** @description Shared by those that one incident would explain. */
            cause: string;
            /** @enum {string} */
            severity: "serious" | "warning";
            /** @description The service that found it. */
            owner: string;
            subject: string;
            order_id: string | null;
            /** @enum {string} */
            state: "accepted" | "closed" | "explained" | "open";
            /** @description Rises when its facts or its state change, and with each fix. */
            version: number;
            detail: string;
            sides: components["schemas"]["Side"][];
            proposed_fix: components["schemas"]["ProposedFix"];
            assignee: string | null;
            opened_at: string;
            closed_at: string | null;
            times_opened: number;
            history: components["schemas"]["HistoryEntry"][];
        };
        ProposedFix: {
            description: string;
            /**
             * @description Sanad applies it by itself, or when a person asks; or else a person does it elsewhere.
             * @enum {string}
             */
            mode: "automatic" | "by_hand" | "on_request";
            /**
             * @description What applying it, or its command, takes.
             * @enum {string|null}
             */
            permission: "access.manage" | "backfills.run" | "books.manage" | "contacts.erase" | "contacts.read" | "discrepancies.accept" | "discrepancies.work" | "events.read" | "operate" | "orders.acknowledge" | "orders.address" | "orders.cancel" | "orders.fulfill" | "orders.hold" | "orders.override" | "orders.place" | "orders.reship" | "payloads.read" | "payments.provide" | "payments.record" | "read" | "references.write" | "refunds.approve" | "refunds.ask" | "relocations.acknowledge" | "relocations.move" | "returns.decide" | "returns.open" | "returns.receive" | "salla.refresh" | "shipments.report" | "shipments.review" | "stock.manage" | "stock.move" | "stock.reserve" | "store.manage" | "warehouse" | null;
            /** @description Words in capitals are for the person to fill in. */
            command: string | null;
        };
        HistoryEntry: {
            at: string;
            /** @enum {string} */
            event: "accepted" | "assigned" | "changed" | "closed" | "commented" | "fix_failed" | "fixed" | "opened" | "reopened";
            actor: string;
            text: string | null;
        };
        ShippingExtract: {
            order_id: string;
            shipments: {
                /** @description Salla's shipment id, or a UUID for a parcel that Salla did not label. */
                id: string;
                /**
                 * @description Where it is.
                 * @enum {string}
                 */
                status: "cancelled" | "delivered" | "exception" | "in_transit" | "label_created" | "out_for_delivery" | "pending" | "returning" | "unknown";
                /** @description The carrier has had it, whether or not anyone knows since when. */
                has_left: boolean;
                /** @description When the carrier took it, by a witness. */
                picked_up_at: string | null;
                version: number;
                /** @description That witness: `carrier`, `warehouse`, `driver` or `operator`. */
                pickup_source: string | null;
            }[];
            /** @description The parcels that it has been told have left their warehouse. */
            dispatched: string[];
        };
        ShippingTimelineData: {
            shipments: {
                /** @description Salla's shipment id, or a UUID for a parcel that Salla did not label. */
                id: string;
                /** @description The order's id. */
                order_id: string;
                /**
                 * @description Which way it goes.
                 * @enum {string}
                 */
                direction: "outbound" | "return" | "unknown";
                /**
                 * @description Where it is.
                 * @enum {string}
                 */
                status: "cancelled" | "delivered" | "exception" | "in_transit" | "label_created" | "out_for_delivery" | "pending" | "returning" | "unknown";
                /** @description The status in Salla's own word. */
                salla_status: string | null;
                /** @description Salla's id of the carrier. */
                carrier_id: string | null;
                /** @description Salla's name for the carrier. */
                carrier_name: string | null;
                /** @description The waybill. */
                shipping_number: string | null;
                /** @description The number that the carrier tracks it by. */
                tracking_number: string | null;
                /** @description The branch that it leaves from, or that a return goes to. */
                branch_id: string | null;
                /** @description When Salla created it. */
                created_at: string | null;
                /** @description What it holds. Empty if Salla has not said. */
                lines: components["schemas"]["ShipmentLine"][];
                /** @description When the warehouse reported it ready, or else when it was labelled. */
                ready_at: string | null;
                /** @description The carrier has had it, whether or not anyone knows since when. */
                has_left: boolean;
                /** @description When the carrier took it, by a witness. */
                picked_up_at: string | null;
                /** @description That witness: `carrier`, `warehouse`, `driver` or `operator`. */
                pickup_source: string | null;
                /** @description Only while no witness has given the pickup time. */
                pickup_bound: components["schemas"]["PickupBound"] | (null);
                /** @description When it was delivered, by a witness. */
                delivered_at: string | null;
                /** @description That witness. */
                delivery_source: string | null;
                scans: {
                    at: string;
                    received_at: string;
                    type: string;
                    source: string;
                    by: string | null;
                    state: string;
                }[];
                reviews: {
                    at: string;
                    verdict: string;
                    actor: string;
                    reason: string;
                }[];
                writes: {
                    at: string;
                    handover: string;
                    state: string;
                    requested_by: string;
                }[];
            }[];
            waits: {
                /** @enum {string} */
                step: "acknowledgement" | "address_change" | "cancel" | "confirmation" | "delivery" | "details" | "hold" | "label" | "mapping" | "news" | "payment" | "payment_operation" | "picking" | "pickup" | "refund" | "refund_approval" | "release" | "relocation" | "relocation_acknowledgement" | "remittance" | "restock" | "resume" | "return_approval" | "return_arrival" | "return_inspection" | "return_settlement" | "review" | "stock" | "store_shipping" | "time_write" | "timer" | "unbarring" | "warehouse_acceptance";
                since: string;
                /** @description The return, refund, fulfillment, shipment, line or system concerned. */
                id: string | null;
                /** @description Its owner's or a person's own words. */
                detail: string | null;
            }[];
        };
        ShipmentLine: {
            /** @description The order's line, if Salla names it. */
            line_id: string | null;
            /** @description Its SKU. */
            sku: string | null;
            /** @description How many. Null for goods that are sold by weight. */
            quantity: number | null;
        };
        PickupBound: {
            /** @description When it was first known to be on its way. */
            no_later_than: string;
            /** @description `first_scan` or `salla_history`. */
            basis: string;
        };
        ShipmentPath: {
            id: string;
            store: string;
        };
        Shipment: {
            /** @description Salla's shipment id, or a UUID for a parcel that Salla did not label. */
            id: string;
            /** @description The order's id. */
            order_id: string;
            /**
             * @description Which way it goes.
             * @enum {string}
             */
            direction: "outbound" | "return" | "unknown";
            /**
             * @description Where it is.
             * @enum {string}
             */
            status: "cancelled" | "delivered" | "exception" | "in_transit" | "label_created" | "out_for_delivery" | "pending" | "returning" | "unknown";
            /** @description The status in Salla's own word. */
            salla_status: string | null;
            /** @description Salla's id of the carrier. */
            carrier_id: string | null;
            /** @description Salla's name for the carrier. */
            carrier_name: string | null;
            /** @description The waybill. */
            shipping_number: string | null;
            /** @description The number that the carrier tracks it by. */
            tracking_number: string | null;
            /** @description The branch that it leaves from, or that a return goes to. */
            branch_id: string | null;
            /** @description When Salla created it. */
            created_at: string | null;
            /** @description What it holds. Empty if Salla has not said. */
            lines: components["schemas"]["ShipmentLine"][];
            /** @description When the warehouse reported it ready, or else when it was labelled. */
            ready_at: string | null;
            /** @description The carrier has had it, whether or not anyone knows since when. */
            has_left: boolean;
            /** @description When the carrier took it, by a witness. */
            picked_up_at: string | null;
            /** @description That witness: `carrier`, `warehouse`, `driver` or `operator`. */
            pickup_source: string | null;
            /** @description Only while no witness has given the pickup time. */
            pickup_bound: components["schemas"]["PickupBound"] | (null);
            /** @description When it was delivered, by a witness. */
            delivered_at: string | null;
            /** @description That witness. */
            delivery_source: string | null;
        };
        HookPath: {
            hook: string;
        };
        Hook: {
            header: string;
            secret: string;
            hook: string;
            store_id: string;
            carrier: string;
            /** @enum {string} */
            check: "signature" | "token" | "url";
        };
        Store: {
            /** @description The Salla merchant id. */
            id: string;
            /** @description The store's name. */
            name: string;
            /** @description The IANA zone of the store's day. */
            timezone: string;
            /**
             * @description Who decides how much stock there is.
             * @enum {string}
             */
            stock_owner: "ledger" | "salla" | "unknown";
            /** @description When the store was added. */
            connected_at: string;
            /** @description Sanad's access to Salla. */
            connection: components["schemas"]["Connection"] | (null);
            /** @description Every branch that the store has had, and its other places. Null until there is one. */
            locations: components["schemas"]["Location"][] | null;
            /** @description The switches. */
            automation: components["schemas"]["Automation"] | (null);
            /** @description When each switch took effect. */
            automation_since: components["schemas"]["AutomationSince"] | (null);
            /** @description Sanad sends no write to Salla, whoever asks. */
            writes_paused: boolean | null;
            /** @description Since a restore, Sanad does not refresh its token. */
            refresh_paused: boolean | null;
            /** @description Set from a restore until a person resumes the store's writes. */
            restored: components["schemas"]["LostTime"] | (null);
            /** @description Declared to hold no real orders, so a simulated warehouse, provider or Salla may act on it. */
            test_store: boolean | null;
        };
        Connection: {
            /**
             * @description Whether Sanad can call Salla.
             * @enum {string}
             */
            state: "checking" | "connected" | "needs_authorization" | "no_token" | "trial" | "uninstalled" | "unknown";
            /** @description What went wrong, in a sentence. */
            reason: string | null;
            /** @description The tokens came from the merchant installing the app, and were not pasted. */
            installed: boolean;
        };
        Location: {
            /** @description Salla's branch id, or the id that the place was added under. */
            id: string;
            /** @description Its name. */
            name: string | null;
            /** @description `branch` or `warehouse`. */
            type: string | null;
            /** @description False once it is switched off or no longer listed. */
            active: boolean;
            /** @description The store's main branch. */
            is_default: boolean;
            /** @description It takes cash on delivery. */
            takes_cod: boolean | null;
            /** @description It holds stock. */
            holds_stock: boolean | null;
            /** @description It ships orders. */
            ships: boolean | null;
            /** @description True for a place that is not a Salla branch. */
            outside_salla: boolean | null;
            /** @description Its city, as Salla names it. */
            city: string | null;
            /** @description The same in English. */
            city_en: string | null;
        };
        Automation: {
            /** @description It releases orders to the warehouse. */
            fulfillment: boolean;
            /** @description It writes statuses back to Salla. */
            status: boolean;
            /** @description It writes pickup times back to Salla. */
            pickup: boolean;
            /** @description It pushes stock changes to Salla. */
            stock: boolean;
        };
        AutomationSince: {
            /** @description Since when it releases orders to the warehouse. */
            fulfillment: string | null;
            /** @description Since when it writes statuses back to Salla. */
            status: string | null;
            /** @description Since when it writes pickup times back to Salla. */
            pickup: string | null;
            /** @description Since when it pushes stock changes to Salla. */
            stock: string | null;
        };
        LostTime: {
            /** @description The backup's cut. */
            from: string;
            /** @description The restore. */
            until: string;
        };
        WaitingStore: {
            id: string;
            name: string;
            /** @description Set until its writes are resumed. */
            restored: components["schemas"]["LostTime"] | (null);
            /** @description Set while the operator can still say that nothing was lost. */
            suspected: components["schemas"]["LostTime"] | (null);
            /** @description Its keys and webhooks wait until its erasures and revocations have been repeated. */
            is_unconfirmed: boolean;
            refresh_paused: boolean;
        };
        CallRequest: {
            caller: string;
            /** @enum {string} */
            lane: "historical" | "live" | "reconciliation";
            /** @enum {string} */
            method: "DELETE" | "GET" | "POST" | "PUT";
            /** @description Under `/admin/v2`. */
            path: string;
            query: {
                [key: string]: string;
            };
        };
        UuidPath: {
            id: string;
            store: string;
        };
        AttemptRequest: {
            body?: string;
            /** @description In epoch milliseconds. It is not sent after this. */
            not_after: number;
            caller: string;
            /** @enum {string} */
            lane: "historical" | "live" | "reconciliation";
            /** @enum {string} */
            method: "DELETE" | "GET" | "POST" | "PUT";
            /** @description Under `/admin/v2`. */
            path: string;
            query: {
                [key: string]: string;
            };
        };
        InternalApi: {
            shared: {
                "POST /internal/findings": {
                    body: components["schemas"]["FindingsQuery"];
                    reply: components["schemas"]["StoredFinding"][];
                };
                "POST /internal/stores/{store}/republication": {
                    path: components["schemas"]["StorePath"];
                    reply: {
                        progress: components["schemas"]["RepublishProgress"] | (null);
                    };
                };
                "GET /internal/stores/{store}/republication": {
                    path: components["schemas"]["StorePath"];
                    reply: {
                        progress: components["schemas"]["RepublishProgress"] | (null);
                    };
                };
                "GET /internal/restores": {
                    reply: components["schemas"]["Restore"][];
                };
                "POST /internal/restores/dismissal": {
                    body: components["schemas"]["Dismissal"];
                    reply: Record<string, unknown>;
                };
                "POST /internal/stores/{store}/restore-confirmation": {
                    path: components["schemas"]["StorePath"];
                    reply: Record<string, unknown>;
                };
                "GET /status": {
                    reply: components["schemas"]["ServiceStatus"];
                };
                "GET /status/behind": {
                    query: components["schemas"]["BehindQuery"];
                    reply: {
                        behind: boolean;
                    };
                };
                "GET /internal/stores/{store}/erasure": {
                    path: components["schemas"]["StorePath"];
                    reply: {
                        erasure: components["schemas"]["Erasure"] | (null);
                    };
                };
                "POST /internal/stores/{store}/erasure": {
                    path: components["schemas"]["StorePath"];
                    reply: Record<string, unknown>;
                };
                "POST /internal/stores/{store}/erasure/lift": {
                    path: components["schemas"]["StorePath"];
                    reply: Record<string, unknown>;
                };
            };
            backfill: {
                "POST /internal/stores/{store}/orders/{id}/branches": {
                    path: components["schemas"]["OrderPath"];
                    body: components["schemas"]["AskProbe"];
                    reply: {
                        answer: {
                            failure: string;
                        } | {
                            listed: string[] | null;
                            at: string;
                        } | (null);
                    };
                };
                "GET /internal/stores/{store}/swept": {
                    path: components["schemas"]["StorePath"];
                    reply: {
                        /** Format: date-time */
                        through: string | null;
                    };
                };
            };
            inventory: {
                "POST /internal/stores/{store}/extracts": {
                    path: components["schemas"]["StorePath"];
                    body: components["schemas"]["OrderIds"];
                    reply: components["schemas"]["StockExtract"][];
                };
                "GET /internal/stores/{store}/orders/{id}/story": {
                    path: components["schemas"]["OrderPath"];
                    reply: components["schemas"]["StockTimelineData"];
                };
                "POST /internal/stores/{store}/reservations/{id}/republish": {
                    path: components["schemas"]["OrderPath"];
                    reply: components["schemas"]["Reservation"];
                };
                "POST /internal/stores/{store}/orders/{id}/fillers": {
                    path: components["schemas"]["OrderPath"];
                    body: components["schemas"]["Wanted"];
                    reply: {
                        locations: string[];
                    };
                };
                "POST /internal/stores/{store}/matched-items": {
                    path: components["schemas"]["StorePath"];
                    body: components["schemas"]["OrderIds"];
                    reply: {
                        [key: string]: components["schemas"]["MatchedLine"][];
                    };
                };
                "GET /internal/stores/{store}/push-preview": {
                    path: components["schemas"]["StorePath"];
                    reply: components["schemas"]["Translations"][];
                };
                "POST /internal/stores/{store}/cover": {
                    path: components["schemas"]["StorePath"];
                    body: components["schemas"]["OrderIds"];
                    reply: {
                        orders: {
                            id: string;
                            lines: {
                                id: string;
                                parts: components["schemas"]["Part"][] | null;
                            }[];
                            hold: {
                                ask_id: string;
                                refusal: string | null;
                            } | null;
                        }[];
                        balances: {
                            unexplained: number;
                            difference: number;
                            relocated: number;
                            item: string;
                            location: string;
                            available: number | null;
                            short: number;
                            quantity: number | null;
                            read_at: string | null;
                        }[];
                        swept_at: string | null;
                        sweeping: boolean;
                        matching: boolean;
                    };
                };
            };
            orders: {
                "POST /internal/stores/{store}/orders/{id}/retell": {
                    path: components["schemas"]["OrderPath"];
                    body: components["schemas"]["RepublishOrders"];
                    reply: Record<string, unknown>;
                };
                "POST /internal/stores/{store}/orders/absent": {
                    path: components["schemas"]["StorePath"];
                    body: components["schemas"]["Ids"];
                    reply: string[];
                };
                "GET /internal/stores/{store}/orders/count": {
                    path: components["schemas"]["StorePath"];
                    reply: {
                        count: number;
                    };
                };
                "GET /internal/stores/{store}/orders/unlistable": {
                    path: components["schemas"]["StorePath"];
                    reply: string[];
                };
                "POST /internal/stores/{store}/orders/listable": {
                    path: components["schemas"]["StorePath"];
                    body: components["schemas"]["Period"];
                    reply: {
                        id: string;
                        /** Format: date-time */
                        placed_at: string;
                    }[];
                };
                "GET /internal/stores/{store}/fulfillment-preview": {
                    path: components["schemas"]["StorePath"];
                    reply: components["schemas"]["Translations"][];
                };
                "POST /internal/stores/{store}/extracts": {
                    path: components["schemas"]["StorePath"];
                    body: components["schemas"]["OrderIds"];
                    reply: components["schemas"]["OrderExtract"][];
                };
                "POST /internal/stores/{store}/extracts/next": {
                    path: components["schemas"]["StorePath"];
                    body: components["schemas"]["NextOrders"];
                    reply: components["schemas"]["OrderExtract"][];
                };
                "POST /internal/stores/{store}/story": {
                    path: components["schemas"]["StorePath"];
                    body: components["schemas"]["Named"];
                    reply: components["schemas"]["OrderTimelineData"] | {
                        candidates: string[];
                    };
                };
            };
            reconciliation: {
                "GET /internal/stores/{store}/orders/{id}/story": {
                    path: components["schemas"]["OrderPath"];
                    reply: components["schemas"]["DiscrepancyWithHistory"][];
                };
            };
            shipments: {
                "POST /internal/stores/{store}/extracts": {
                    path: components["schemas"]["StorePath"];
                    body: components["schemas"]["OrderIds"];
                    reply: components["schemas"]["ShippingExtract"][];
                };
                "GET /internal/stores/{store}/orders/{id}/story": {
                    path: components["schemas"]["OrderPath"];
                    reply: components["schemas"]["ShippingTimelineData"];
                };
                "POST /internal/stores/{store}/shipments/{id}/republish": {
                    path: components["schemas"]["ShipmentPath"];
                    reply: components["schemas"]["Shipment"];
                };
                "GET /internal/hooks/{hook}": {
                    path: components["schemas"]["HookPath"];
                    reply: components["schemas"]["Hook"];
                };
                "GET /internal/stores/{store}/pickup-preview": {
                    path: components["schemas"]["StorePath"];
                    reply: components["schemas"]["Translations"][];
                };
            };
            stores: {
                "GET /internal/stores/{store}": {
                    path: components["schemas"]["StorePath"];
                    reply: {
                        version: number;
                        store: components["schemas"]["Store"];
                    };
                };
                "GET /internal/waiting-stores": {
                    reply: components["schemas"]["WaitingStore"][];
                };
                "POST /internal/stores/{store}/salla": {
                    path: components["schemas"]["StorePath"];
                    body: components["schemas"]["CallRequest"];
                    reply: {
                        /** @enum {string} */
                        outcome: "answered";
                        status: number;
                        body: string;
                        /** @description Calls a minute for the lower lanes. */
                        allowance: number;
                    } | {
                        /** @enum {string} */
                        outcome: "missing_scope" | "no_answer" | "store_unavailable";
                        cause: string;
                    } | {
                        /** @enum {string} */
                        outcome: "wait";
                        ms: number;
                    };
                };
                "POST /internal/stores/{store}/attempts/{id}": {
                    path: components["schemas"]["UuidPath"];
                    body: components["schemas"]["AttemptRequest"];
                    reply: {
                        /** @enum {string} */
                        outcome: "answered";
                        status: number;
                        body: string;
                    } | {
                        /** @enum {string} */
                        outcome: "no_answer";
                        cause: string;
                    } | {
                        /** @enum {string} */
                        outcome: "not_sent";
                        cause: string;
                        retryMs: number;
                        lacksScope?: boolean;
                    } | {
                        /** @enum {string} */
                        outcome: "under_way";
                    };
                };
                "POST /internal/stores/{store}/attempts/{id}/outcome": {
                    path: components["schemas"]["UuidPath"];
                    reply: {
                        /** @enum {string} */
                        outcome: "answered";
                        status: number;
                        body: string;
                    } | {
                        /** @enum {string} */
                        outcome: "no_answer";
                        cause: string;
                    } | {
                        /** @enum {string} */
                        outcome: "not_sent";
                        cause: string;
                        retryMs: number;
                        lacksScope?: boolean;
                    } | {
                        /** @enum {string} */
                        outcome: "under_way";
                    };
                };
            };
        };
    };
    responses: never;
    parameters: never;
    requestBodies: never;
    headers: never;
    pathItems: never;
}
export type $defs = Record<string, never>;
export type operations = Record<string, never>;
