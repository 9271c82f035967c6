SwaggerUIBundle({ url: "/schema/openapi.json", dom_id: "#reference", validatorUrl: null });
